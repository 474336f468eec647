"""What stands in for OpenCV on the phone has all that the phone's code uses, and does the same."""

import ast
import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

from tools.app.build import PHONE, ROOT, python_files
from tools.app.hosting import hosted
from vision.networks import features, runtime

TABLE = runpy.run_path(PHONE / "opencv" / "table.py")  # its package runs only in a browser
IN_NUMPY = {
    node.name: [argument.arg for argument in node.args.args]
    for node in ast.parse((PHONE / "opencv" / "__init__.py").read_text()).body
    if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
}
TAKES = IN_NUMPY | {name: TABLE["python_order"](name) for name in TABLE["SIGNATURES"]}
EXAMPLES = Path(__file__).with_name("opencv_examples.py")
# Prints those of the named modules that can be imported with only the phone's libraries.
IMPORTABLE = """
import importlib, sys
sys.modules.update(dict.fromkeys("PIL click fastapi pikepdf pydantic pypdfium2 reportlab starlette".split()))
for name in sys.argv[1:]:
    try:
        print(importlib.import_module(name).__name__)
    except ImportError:
        pass
"""


@pytest.fixture(scope="module")
def sources():
    """Of each module that can run on the phone."""
    files = {name.removesuffix(".py").replace("/", "."): path for name, path in python_files() if path.suffix == ".py"}
    del files["vision.cells.tesseract"], files["vision.files.jpeg"]  # which the app never asks
    own = [name for name, path in files.items() if PHONE in path.parents]
    shared = subprocess.check_output([sys.executable, "-c", IMPORTABLE, *files.keys() - own], cwd=ROOT, text=True)
    return {name.removesuffix(".__init__"): files[name].read_text("utf-8") for name in [*own, *shared.split()]}


def lacking(source):
    """The uses of cv2 in it that would fail in the app."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(ast.Name("cv2"), name):
                if name not in (*TAKES, "error") and not isinstance(getattr(cv2, name), int):
                    yield name
            case ast.Call(ast.Attribute(ast.Name("cv2"), name), arguments, keywords) if name in TAKES:
                if len(arguments) > len(TAKES[name]) or any(each.arg not in TAKES[name] for each in keywords):
                    yield f"an argument of {name}"
            case ast.ImportFrom("cv2"):
                yield "from cv2 import"


def test_the_phones_code_uses_only_what_the_adapter_has(sources):
    assert {"vision.grids.rectify", "vision.live.looking", "vision.drawing.raster"} < sources.keys()
    found = {name: list(lacking(source)) for name, source in sources.items()}
    assert {name: uses for name, uses in found.items() if uses} == {
        "vision.networks.runtime": ["getNumThreads"]
    }  # not run there


@pytest.mark.parametrize(
    "source", ["cv2.Canny(a, 1, 2)", "cv2.blur(a, b, anchor=c)", "cv2.dnn.blobFromImage(a)", "from cv2 import blur"]
)
def test_a_call_that_it_lacks_is_noticed(source):
    assert len(list(lacking(source))) == 1


@pytest.mark.parametrize("name", TAKES)
def test_each_call_takes_its_arguments_in_opencvs_order(name):
    signature = re.search(r"\((.*?)\)", getattr(cv2, name).__doc__)[1]
    assert TAKES[name] == re.findall(r"\w+", signature)[: len(TAKES[name])]


@pytest.fixture(scope="module")
def in_the_app(app, browser):
    """Runs Python there, and gives its last line's JSON."""
    (engine,) = app.glob("engine-*")
    with hosted(app) as address, browser.new_page() as page:
        page.goto(f"{address}licences/README.txt")
        page.evaluate(
            f"async () => {{ window.python = await (await import('../{engine.name}/python.js')).startPython() }}"
        )
        yield lambda code: json.loads(page.evaluate("code => python.runPython(code)", f"import json\n{code}"))


def test_each_call_gives_what_opencv_gives(in_the_app):
    expected = runpy.run_path(EXAMPLES)["results"]()
    actual = in_the_app(f"{EXAMPLES.read_text()}\njson.dumps(results())")
    assert actual.keys() == TAKES.keys()
    for name in TAKES:
        for (*form, values), (*true_form, true_values) in zip(actual[name], expected[name], strict=True):
            assert form == true_form, name
            slack = 1 if form[0] == "uint8" and max(true_values) > 1 else 1e-3  # a pixel may be rounded the other way
            np.testing.assert_allclose(values, true_values, 1e-4, slack, err_msg=name)


def test_every_module_and_constant_is_there(in_the_app, sources):
    names = {name for source in sources.values() for name in re.findall(r"\bcv2\.([A-Z]+_\w+)", source)}
    constants = {name: getattr(cv2, name) for name in names}
    assert "INTER_AREA" in constants
    code = f"import cv2, {', '.join(sources)}\njson.dumps({{name: getattr(cv2, name) for name in {names}}})"
    assert in_the_app(code) == constants


def test_opencvs_own_failure_is_a_python_error(in_the_app):
    code = (
        "import cv2, numpy\ntry: cv2.resize(numpy.ones((2, 2)), (0, 0))\nexcept cv2.error as error: code = error.code"
    )
    assert in_the_app(f"{code}\njson.dumps(code)") == cv2.Error.StsAssert


@pytest.mark.parametrize("name", ["finder", "board"])
def test_each_network_gives_what_it_gives_on_a_computer(in_the_app, name):
    picture = np.zeros((6 * features.CELL, 8 * features.CELL, 4), np.uint8)
    arrays = [features.board_input(picture), picture] if name == "board" else [features.finder_input(picture[..., :3])]
    waves = "(127 + 127 * np.sin(np.arange({0.size}) / 9)).astype(np.uint8).reshape(1, *{0.shape})"
    call = f"runtime.run({name!r}, {', '.join(map(waves.format, arrays))})"
    code = f"import numpy as np\nfrom vision.networks import runtime\njson.dumps({call}.tolist())"
    np.testing.assert_allclose(in_the_app(code), eval(call, {"np": np, "runtime": runtime}), 0.01, 0.01)
