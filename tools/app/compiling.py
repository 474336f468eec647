"""Compiles Python to bytecode, and notes what each module imports. It runs in the app's own Python, under Node."""

import ast
import importlib.util
import json
import marshal
import zipfile
from collections.abc import Iterator

IMPORTS = "imports.json"  # in a compiled archive: for each module, the names that it may import
UNCHECKED_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)
NEVER_TRUE = ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'")


def compile_archive(source: str, target: str, optimize: int) -> None:
    imports = {}
    with zipfile.ZipFile(source) as given, zipfile.ZipFile(target, "w") as made:
        for name in given.namelist():
            data = given.read(name)
            if name.endswith(".py"):
                imports[module_of(name)] = imports_of(name, data)
                code = compile(data, name, "exec", optimize=optimize)
                name, data = f"{name}c", UNCHECKED_HEADER + marshal.dumps(code)
            made.writestr(name, data)
        made.writestr(IMPORTS, json.dumps(imports))


def module_of(path: str) -> str:
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def imports_of(path: str, source: bytes) -> list[str]:
    """Those inside functions too. Some of the names are no modules."""
    tree = ast.parse(source)
    if path == "numpy/__init__.py":  # its `__getattr__` imports any part that is asked for, as by `np.fft`
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and node.name == "__getattr__":
                node.body = []
    return sorted(set(_imported(tree, path.rpartition("/")[0].replace("/", "."))))


def _imported(node: ast.AST, package: str) -> Iterator[str]:
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.If(test, _, otherwise) if ast.unparse(test) in NEVER_TRUE:
            children = list(otherwise)
        case ast.Import(names):
            yield from (each.name for each in names)
        case ast.ImportFrom(module, names, level):
            base = importlib.util.resolve_name("." * level + (module or ""), package)
            yield from (f"{base}.{each.name}" for each in names)
        case ast.Attribute(ast.Name("np" | "numpy"), part):
            yield f"numpy.{part}"
        case ast.Call(ast.Name(call) | ast.Attribute(_, call), [ast.Constant(str(name)), *_]):
            if call in ("import_module", "__import__"):
                yield name
    for child in children:
        yield from _imported(child, package)
