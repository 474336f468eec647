"""The parts of the app that others wrote: fetched by npm and pip at pinned versions, and kept for the next build."""

import hashlib
import json
import lzma
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.app.pruning import Files

HERE = Path(__file__).parent
CACHE = HERE.parent.parent / "build" / "app-parts"
RECIPE = ("package.json", "requirements.txt", "compile.mjs", "compiling.py", "parts.py")
PYODIDE_WHEELS = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]
NPM_OPTIONS = ["--include=dev", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
# Where each file of npm's packages goes.
FROM_NPM = {
    "pyodide/pyodide.mjs": "engine",
    "pyodide/pyodide.asm.mjs": "engine",
    "pyodide/pyodide.asm.wasm": "engine",
    "onnxruntime-web/dist/ort-wasm-simd-threaded.mjs": "engine",
    "onnxruntime-web/dist/ort-wasm-simd-threaded.wasm": "engine",
    "@embedpdf/pdfium/dist/index.browser.js": "engine/pdfium.mjs",
    "@embedpdf/pdfium/dist/pdfium.wasm": "engine",
    "@embedpdf/pdfium/LICENSE": "licences/embedpdf.txt",
    "@embedpdf/pdfium/LICENSE.pdfium": "licences/pdfium.txt",
    "@techstark/opencv-js/LICENSE": "licences/opencv-js.txt",
}
NETWORKS_PAGES = 8192  # of 64 KiB, so 512 MiB
WITHOUT_DOCSTRINGS = 2  # Python's level of optimisation
NO_MODULES = re.compile(r"\.(dist-info|data)/|/(tests|examples|_examples)/")  # of the wheels


def fetched() -> Path:
    """A folder with `engine/`, `licences/` and `xz.mjs` in it, and Python's compiled `libraries.zip`."""
    stamp = CACHE / "made-from"
    wanted = hashlib.sha256(b"".join((HERE / name).read_bytes() for name in RECIPE)).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        shutil.rmtree(CACHE, ignore_errors=True)
        (CACHE / "engine").mkdir(parents=True)
        shutil.copytree(HERE / "licences", CACHE / "licences")
        _fetch_npm_packages()
        with ThreadPoolExecutor() as threads:
            compressing = threads.map(compress, list((CACHE / "engine").glob("*.wasm")))
            libraries = contents(CACHE / "node_modules" / "pyodide" / "python_stdlib.zip") | _fetch_wheels()
            write_archive(CACHE / "libraries.zip", compiled(libraries, WITHOUT_DOCSTRINGS))
            list(compressing)
        stamp.write_text(wanted)
    return CACHE


def versions() -> list[str]:
    npm = json.loads((HERE / "package.json").read_text())["dependencies"]
    wheels = re.findall(r"^(\S+)==(\S+)", (HERE / "requirements.txt").read_text(), re.MULTILINE)
    return [f"{name} {version}" for name, version in [*npm.items(), *wheels]]


def compiled(files: Files, optimize: int = 0) -> Files:
    """As `compiling.py` leaves them."""
    with tempfile.TemporaryDirectory() as scratch:
        write_archive(archive := Path(scratch) / "files.zip", files)
        _run("node", "compile.mjs", str(HERE / "compiling.py"), str(optimize), str(archive))
        return contents(archive)


def bundle(script: Path) -> None:
    """Makes a module, with all that it imports, into one classic script."""
    path = str(script.resolve())
    # From the script's own folder, or its comments would name a temporary one, and no two builds would be alike.
    _esbuild(path, f"--outfile={path}", "--define:import.meta.url=location.href", folder=script.parent)


def compress(path: Path) -> None:
    """Replaces it with an .xz, which is a third smaller than a host's gzip, and has a checksum of its own."""
    Path(f"{path}.xz").write_bytes(lzma.compress(path.read_bytes(), check=lzma.CHECK_CRC32))
    path.unlink()


def contents(path: Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def write_archive(path: Path, files: Files) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(name, data)


def _run(program: str, *arguments: str, folder: Path = CACHE) -> None:
    path = shutil.which(program)
    if not path:
        raise SystemExit(f"Building the app needs {program}; install Node.js 20 or later.")
    subprocess.run([path, *arguments], cwd=folder, check=True)


def _esbuild(*arguments: str, folder: Path = CACHE) -> None:
    options = ["--bundle", "--allow-overwrite", "--log-level=error"]
    _run(str(CACHE / "node_modules" / ".bin" / "esbuild"), *arguments, *options, folder=folder)


def _fetch_npm_packages() -> None:
    for name in ("package.json", "compile.mjs"):
        shutil.copy(HERE / name, CACHE)
    _run("npm", "install", *NPM_OPTIONS)
    for name, place in FROM_NPM.items():
        shutil.copy(CACHE / "node_modules" / name, CACHE / place)
    lock = json.loads((CACHE / "node_modules" / "pyodide" / "pyodide-lock.json").read_text("utf-8"))
    (CACHE / "engine" / "pyodide-lock.json").write_text(json.dumps(lock | {"packages": {}}))  # it installs none
    _esbuild("xz-decompress", "--outfile=xz.mjs", "--format=esm")
    _cap_memory(CACHE / "engine" / "ort-wasm-simd-threaded.mjs")
    _split_opencv((CACHE / "node_modules" / "@techstark" / "opencv-js" / "dist" / "opencv.js").read_bytes().decode())


def _cap_memory(runtime: Path) -> None:
    """ONNX Runtime asks for a shared memory of up to 4 GiB, which iOS refuses, and it has no setting for that."""
    script = runtime.read_text("utf-8")
    assert script.count("maximum:65536") == 1, "this ONNX Runtime makes its memory in a new way"
    note = "// ONNX Runtime Web, changed for akari-lens: its memory has a lower maximum.\n"
    runtime.write_text(note + script.replace("maximum:65536", f"maximum:{NETWORKS_PAGES}"), "utf-8")


def _split_opencv(script: str) -> None:
    """Its WebAssembly comes as a 13 MB string in the script. As a file of its own it starts sooner, in less memory."""
    before, _, rest = script.partition("binaryDecode('")
    literal = re.match(r"(?:[^'\\]++|\\.)*+", rest, re.DOTALL)
    assert literal and rest.startswith("\0asm"), "this opencv.js is packed in a new way"
    escapes = {"n": "\n", "r": "\r"}
    wasm = re.sub(r"\\(.)", lambda escape: escapes.get(escape[1], escape[1]), literal[0], flags=re.DOTALL)
    (CACHE / "engine" / "opencv.wasm").write_bytes(wasm.encode("latin-1"))
    start = before.index("var cv=(()=>{")
    end = rest.rindex('if(typeof exports==="object"')
    note = "// opencv.js, changed for akari-lens: it is a module, and its WebAssembly is in opencv.wasm.\n"
    module = f"{note}{before[start:]}binaryDecode('{rest[literal.end() : end]}\nexport default cv;\n"
    (CACHE / "engine" / "opencv.mjs").write_bytes(module.encode())


def _fetch_wheels() -> Files:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
    _run(*pip, *PYODIDE_WHEELS, "--dest=wheels", f"--requirement={HERE / 'requirements.txt'}")
    kept: Files = {}
    for wheel in sorted((CACHE / "wheels").iterdir()):
        files = contents(wheel)
        kept |= {name: data for name, data in files.items() if not NO_MODULES.search(name)}
        licences = [data for name, data in files.items() if re.search(r"\.dist-info/.*(?i:licen[sc]e|copying)", name)]
        assert licences, f"{wheel.name} has no licence"
        (CACHE / "licences" / f"{wheel.name.split('-')[0]}.txt").write_bytes(b"\n\n".join(licences))
    return kept
