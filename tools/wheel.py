"""Builds the wheel, installs it by itself, and uses it from another folder, as a user would."""

import json
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

import httpx

from tools.running import running_server

ROOT = Path(__file__).resolve().parent.parent
INSTALLED = {"akari_lens", "cli.py", "solver", "vision"}
USE = """import sys, akari_lens, importlib.resources as resources
assert resources.files("akari_lens.web").joinpath("static/index.html").is_file()
akari_lens.hint(sys.argv[1]).save("hint.png")"""


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, ROOT], check=True)
        (wheel,) = folder.glob("*.whl")
        names = {path.partition("/")[0] for path in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in path}
        if names != INSTALLED:
            sys.exit(f"The wheel installs {sorted(names)}.")
        venv.create(folder / "venv")
        python = folder / "venv/bin/python"
        photo = ROOT / "samples/book.jpg"
        subprocess.run([*pip, "--python", python, "install", wheel], check=True)
        subprocess.run([python, "-c", USE, photo], cwd=folder, check=True)
        akari = str(python.with_name("akari"))
        replies = [
            subprocess.check_output([*command, "solve", str(photo), "--json", "-o", "."], cwd=folder)
            for command in ([akari], [str(python), "-m", "akari_lens"])
        ]
        with running_server([akari]) as (_server, address):
            replies.append(
                httpx.post(f"{address}/api/solve", content=photo.read_bytes(), trust_env=False, timeout=60).content
            )
        if any(
            json.loads(each)["boards"][0]["rows"] != photo.with_suffix(".txt").read_text().split() for each in replies
        ):
            sys.exit("The installed product misread the sample.")
    print("The installed wheel solves a photo by the command, by Python and by HTTP.")


if __name__ == "__main__":
    main()
