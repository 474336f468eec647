"""The parts of the app that others wrote: fetched by npm and pip at pinned versions, and kept for the next build."""

import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

HERE = Path(__file__).parent
CACHE = HERE.parent.parent / "build" / "app-parts"
PYODIDE_WHEELS = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14", "--only-binary=:all:"]
NPM_OPTIONS = ["--include=dev", "--ignore-scripts", "--no-package-lock", "--no-audit", "--no-fund", "--loglevel=error"]
FROM_NPM = [
    "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm",
    "pyodide/pyodide-lock.json",
    "pyodide/python_stdlib.zip",
    "onnxruntime-web/dist/ort-wasm-simd-threaded.mjs",
    "onnxruntime-web/dist/ort-wasm-simd-threaded.wasm",
]
NETWORKS_PAGES = 8192  # of 64 KiB, so 512 MiB
# Of the wheels: tests, headers, and the parts of NumPy and PySAT that reading never imports.
UNUSED = re.compile(
    r"\.(dist-info|data)/|/(tests|examples|include)/|^numpy/(f2py|fft|random|testing|_pyinstaller)/|\.(pyi|pxd|a)$"
)


def fetched() -> Path:
    """A folder with `engine/` and `licences/` in it."""
    recipe = b"".join((HERE / name).read_bytes() for name in ("package.json", "requirements.txt", "compile.mjs"))
    stamp = CACHE / "made-from"
    wanted = hashlib.sha256(recipe + Path(__file__).read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text() != wanted:
        shutil.rmtree(CACHE, ignore_errors=True)
        (CACHE / "engine").mkdir(parents=True)
        shutil.copytree(HERE / "licences", CACHE / "licences")
        _fetch_npm_packages()
        _fetch_wheels()
        compile_python(CACHE / "engine" / "python_stdlib.zip", CACHE / "engine" / "packages.zip")
        pack(CACHE / "engine" / "packages.zip")
        stamp.write_text(wanted)
    return CACHE


def versions() -> list[str]:
    npm = json.loads((HERE / "package.json").read_text())["dependencies"]
    wheels = re.findall(r"^(\S+)==(\S+)", (HERE / "requirements.txt").read_text(), re.MULTILINE)
    return [f"{name} {version}" for name, version in [*npm.items(), *wheels]]


def write_archive(path: Path, files: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> None:
    """Without dates, so that the same files always make the same archive."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, method)


def compile_python(*archives: Path) -> None:
    _run("node", "compile.mjs", *(str(path.resolve()) for path in archives))
    for path in archives:
        write_archive(path, _contents(path))


def bundle(script: Path) -> None:
    """Makes a module, with all that it imports, into one classic script."""
    path = str(script.resolve())
    options = ["--bundle", "--define:import.meta.url=location.href", "--allow-overwrite", "--log-level=error"]
    # From the script's own folder, or its comments would name a temporary one, and no two builds would be alike.
    _run(str(CACHE / "node_modules" / ".bin" / "esbuild"), path, f"--outfile={path}", *options, folder=script.parent)


def pack(archive: Path) -> None:
    """Compresses it whole, since the browser inflates far faster than Python does there.

    The name is no `.gz`, which some hosts would inflate on the way.
    """
    write_archive(archive, _contents(archive), zipfile.ZIP_STORED)
    archive.with_suffix(".pack").write_bytes(gzip.compress(archive.read_bytes(), 6, mtime=0))
    archive.unlink()


def _contents(path: Path) -> dict[str, bytes]:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


def _run(program: str, *arguments: str, folder: Path = CACHE) -> None:
    path = shutil.which(program)
    if not path:
        raise SystemExit(f"Building the app needs {program}; install Node.js 20 or later.")
    subprocess.run([path, *arguments], cwd=folder, check=True)


def _fetch_npm_packages() -> None:
    for name in ("package.json", "compile.mjs"):
        shutil.copy(HERE / name, CACHE)
    _run("npm", "install", *NPM_OPTIONS)
    for name in FROM_NPM:
        shutil.copy(CACHE / "node_modules" / name, CACHE / "engine")
    _cap_memory(CACHE / "engine" / "ort-wasm-simd-threaded.mjs")
    opencv = CACHE / "node_modules" / "@techstark" / "opencv-js"
    shutil.copy(opencv / "LICENSE", CACHE / "licences" / "opencv-js.txt")
    _split_opencv((opencv / "dist" / "opencv.js").read_bytes().decode())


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


def _fetch_wheels() -> None:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
    _run(*pip, *PYODIDE_WHEELS, "--dest=wheels", f"--requirement={HERE / 'requirements.txt'}")
    kept: dict[str, bytes] = {}
    for wheel in sorted((CACHE / "wheels").iterdir()):
        files = _contents(wheel)
        kept |= {name: data for name, data in files.items() if not UNUSED.search(name)}
        licences = [data for name, data in files.items() if re.search(r"\.dist-info/.*(?i:licen[sc]e|copying)", name)]
        assert licences, f"{wheel.name} has no licence"
        (CACHE / "licences" / f"{wheel.name.split('-')[0]}.txt").write_bytes(b"\n\n".join(licences))
    write_archive(CACHE / "engine" / "packages.zip", kept)
