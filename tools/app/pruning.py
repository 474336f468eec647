"""Leaves out of Python's library and the wheels every module that no chain of imports reaches from the project."""

import json
import re

from tools.app.compiling import IMPORTS, module_of

Files = dict[str, bytes]

INTERPRETERS_OWN = ("encodings", "site", "_pylong", "_strptime", "_pyodide", "pyodide")  # which it imports from C
# The libraries import these only to test, debug or explain themselves. The project may still import them itself.
FOR_DEVELOPERS = re.compile(r"(doctest|pdb|pydoc|unittest|_pyrepl|pyodide\.console|numpy\.(testing|f2py))(\.|$)")


def pruned(libraries: Files, project: Files) -> Files:
    """Both are as `compiling.py` leaves them. Of the libraries' files, only modules are kept."""
    paths = {module_of(path): path for path in libraries if path.endswith((".pyc", ".so"))}
    imports = json.loads(libraries[IMPORTS])
    imports |= {module: _names_in(libraries[path]) for module, path in paths.items() if path.endswith(".so")}
    wanted = [name for names in json.loads(project[IMPORTS]).values() for name in names]
    wanted += _for_users([module for module in paths if module.split(".")[0] in INTERPRETERS_OWN])
    reached = set[str]()
    while wanted:
        name = wanted.pop()
        if name not in reached:
            reached.add(name)
            wanted += [name.rpartition(".")[0], *_for_users(imports.get(name, []))]
    return {path: libraries[path] for module, path in paths.items() if module in reached}


def _for_users(names: list[str]) -> list[str]:
    return [name for name in names if not FOR_DEVELOPERS.match(name)]


def _names_in(binary: bytes) -> list[str]:
    """C imports a module by a string, so any string may name one."""
    return [name.decode() for name in re.findall(rb"(?<=\0)[a-z_][\w.]+(?=\0)", binary)]
