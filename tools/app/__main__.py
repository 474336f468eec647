"""`python -m tools.app [FOLDER]` builds the app, into build/app/ by default."""

import argparse
from pathlib import Path

from tools.app.build import APP, build

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("folder", nargs="?", type=Path, default=APP)
folder = parser.parse_args().folder
build(folder)
print(f"The app is in {folder}. To try it: python -m http.server --bind 127.0.0.1 --directory {folder}")
