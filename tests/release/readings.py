"""Records which of the typings each release read rightly: python -m tests.release.readings"""

import json
import shutil
import subprocess
import sys
import textwrap
import zlib
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.release.typings import COUNT, typing

RELEASES = ("89fa90d", "424db81")
RECORD = Path(__file__).with_name("readings.json")
CHECKED = 1000  # typings in the checksum
READ = """
import json, sys
from solver import BoardError
from solver.formats import parse_boards

for text, boards in json.load(sys.stdin):
    try:
        print(int(list(map(str, parse_boards(text))) == boards), end="")
    except BoardError:
        print(0, end="")
"""


def checksum(typings):
    return zlib.crc32(json.dumps(typings).encode())


def read_rightly_by(release, typings):
    """A 1 or a 0 for each."""
    with TemporaryDirectory() as folder:
        subprocess.check_call(["git", "archive", "--output", f"{folder}/old.zip", release, "solver"])
        shutil.unpack_archive(f"{folder}/old.zip", folder)
        return subprocess.check_output([sys.executable, "-c", READ], input=json.dumps(typings), cwd=folder, text=True)


if __name__ == "__main__":
    typings = [typing(seed) for seed in range(COUNT)]
    record = {release: textwrap.wrap(read_rightly_by(release, typings), 100) for release in RELEASES}
    RECORD.write_text(json.dumps({"checksum": checksum(typings[:CHECKED]), **record}, indent=0) + "\n")
