"""Puts the app together: the page, the phone's own files, the project's Python, and the parts that others wrote."""

import hashlib
import html
import json
import re
import shutil
import tempfile
from pathlib import Path

import cv2
import numpy as np

from akari_lens.languages import LANGUAGES, messages
from tools.app import parts
from tools.app.compiling import IMPORTS
from tools.app.networks import prepared
from tools.app.pruning import Files, pruned
from vision.drawing.sprites import sprite
from vision.networks.parameters import PATH as PARAMETERS

ROOT = Path(__file__).parent.parent.parent
APP = ROOT / "build" / "app"
PAGE = ROOT / "akari_lens" / "web" / "static"
PHONE = ROOT / "akari_lens" / "phone"

LEFT_OUT = ("akari_lens/terminal/", "akari_lens/web/")
# Where a file goes instead, to stand in for the computer's own.
MOVED = {
    "akari_lens/phone/opencv/": "cv2/",
    "akari_lens/phone/lettering.py": "vision/drawing/lettering.py",
    "akari_lens/phone/vector.py": "vision/drawing/vector.py",
}

COPIED = {"akari_lens/phone/pdf.py": "vision/files/pdf.py"}  # likewise, but the phone's own files import it too

MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".jpg": "image/jpeg",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".webmanifest": "application/manifest+json",
    ".xz": "application/x-xz",
}
ICON_SIDES = (180, 192, 512)  # pixels; the first is for iOS
NIGHT = (58, 38, 30)  # blue, green, red
HEAD = """\
<meta http-equiv="Content-Security-Policy"
  content="default-src 'self'; img-src 'self' blob:; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'">
<link rel="manifest" href="manifest.webmanifest">
<link rel="apple-touch-icon" href="icon-180.png">
<script defer src="too-old.js"></script>
<link rel="modulepreload" href="engine.js">
<link rel="modulepreload" href="offline.js">
<link rel="modulepreload" href="store.js">
<link rel="modulepreload" href="unpacking.js">
<script type="module" async src="head-start.js"></script>
"""
TOO_OLD = "This browser cannot read puzzles by itself. Update it, or use akari-lens on a computer."  # as in host.js


def build(folder: Path = APP) -> None:
    if folder.exists() and any(folder.iterdir()) and not (folder / "service-worker.js").exists():
        raise SystemExit(f"{folder} holds something other than the app; give a new folder.")
    fetched = parts.fetched()
    with tempfile.TemporaryDirectory() as scratch:
        app = Path(scratch) / "app"
        _write_page(app)
        _write_licences(app, fetched)
        shutil.copytree(fetched / "engine", app / "engine")
        shutil.copytree(PHONE / "worker", app / "engine", ignore=shutil.ignore_patterns("*.d.ts"), dirs_exist_ok=True)
        shutil.copy(fetched / "xz.mjs", app)
        _write_python(app / "engine", fetched)
        parts.bundle(app / "service-worker.js")
        seal(app)
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(app, folder)


def python_files() -> list[tuple[str, Path]]:
    """The project's code, networks and catalogues that go to the phone: each one's name there, and its file here."""
    paths = [path for package in ("akari_lens", "solver", "vision") for path in sorted((ROOT / package).rglob("*"))]
    files = {
        path.relative_to(ROOT).as_posix(): path
        for path in paths
        if path.suffix in (".py", ".onnx", ".mo") or path == PARAMETERS
    }
    for source, place in MOVED.items():
        files |= {name.replace(source, place): files.pop(name) for name in list(files) if name.startswith(source)}
    files |= {place: files[source] for source, place in COPIED.items()}
    return [(name, path) for name, path in files.items() if not name.startswith(LEFT_OUT)]


def seal(app: Path) -> None:
    """Lists every file with its checksum, and names the engine's folder after them all.

    So a page can only ever load its own engine, and any change makes a new service worker.
    """
    for made_before in app.glob("engine*/files.json"):
        made_before.unlink()
    (engine,) = (path for path in app.glob("engine*") if path.is_dir())
    version = hashlib.sha256(json.dumps(_listing(app)).encode()).hexdigest()[:12]
    engine = engine.rename(app / f"engine-{version}")
    for script in (app / "version.js", app / "service-worker.js"):
        script.write_text(re.sub("engine-[0-9a-f]{12}", engine.name, script.read_text("utf-8")), "utf-8")
    (engine / "files.json").write_text(json.dumps(_listing(app)))


def _listing(app: Path) -> dict[str, dict[str, str | int]]:
    return {
        path.relative_to(app).as_posix(): {
            "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
            "size": path.stat().st_size,
            "type": MEDIA_TYPES[path.suffix],
        }
        for path in sorted(app.rglob("*"))
        if path.is_file()
    }


def _write_python(engine: Path, fetched: Path) -> None:
    """In three packs, so that an update seldom needs more than the smallest."""
    files = {name: path.read_bytes() for name, path in python_files()}
    networks = {name: prepared(files.pop(name)) for name in list(files) if name.endswith(".onnx")}
    project = parts.compiled(files)
    _write_pack(engine / "libraries.pack", pruned(parts.contents(fetched / "libraries.zip"), project))
    del project[IMPORTS]
    _write_pack(engine / "akari.pack", project)
    _write_pack(engine / "networks.pack", networks)


def _write_pack(path: Path, files: Files) -> None:
    """A line of JSON with each file's name and size, and then the files. worker/python.js reads it."""
    sizes = json.dumps([(name, len(data)) for name, data in files.items()])
    path.write_bytes(b"".join([sizes.encode(), b"\n", *files.values()]))
    parts.compress(path)


def _write_page(app: Path) -> None:
    hidden = shutil.ignore_patterns(".*")  # such as .DS_Store
    shutil.copytree(PAGE, app, ignore=hidden)
    shutil.copytree(PHONE / "static", app, ignore=hidden, dirs_exist_ok=True)  # its host.js replaces the server's
    index = (app / "index.html").read_text("utf-8")
    assert "<title" in index and "<main>" in index
    index = index.replace("<title", f"{HEAD}<title", 1).replace("<main>", f"<main>{_notice_for_old_browsers()}", 1)
    (app / "index.html").write_text(index, "utf-8")
    (app / "locales").mkdir()
    for language in LANGUAGES:
        (app / "locales" / f"{language}.json").write_text(json.dumps(messages(language)))
    for side in ICON_SIDES:
        (app / f"icon-{side}.png").write_bytes(_icon(side))


def _notice_for_old_browsers() -> str:
    """In every language, since such a browser cannot run the script that chooses one."""
    lines = [f'<p lang="{each}">{html.escape(str(messages(each).get(TOO_OLD, TOO_OLD)))}</p>' for each in LANGUAGES]
    return f'<div id="too-old" hidden>{"".join(lines)}</div>'


def _icon(side: int) -> bytes:
    """The answer's lamp at night, with a margin, since a launcher may cut the icon round."""
    lamp = np.pad(sprite("lamp"), [(24, 24), (24, 24), (0, 0)]).astype(np.float32)
    pixels = lamp[..., :3] + (1 - lamp[..., 3:] / 255) * NIGHT
    resized = cv2.resize(pixels.clip(0, 255).astype(np.uint8), (side, side), interpolation=cv2.INTER_LINEAR_EXACT)
    return cv2.imencode(".png", resized)[1].tobytes()


def _write_licences(app: Path, fetched: Path) -> None:
    shutil.copytree(fetched / "licences", app / "licences")
    about = (parts.HERE / "about-licences.txt").read_text("utf-8")
    (app / "licences" / "README.txt").write_text(about + "".join(f"    {line}\n" for line in parts.versions()), "utf-8")
