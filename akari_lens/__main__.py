"""`python -m akari_lens` is the `akari` command."""

import runpy
from pathlib import Path

if __name__ == "__main__":
    # By its path, since the working folder comes first on `sys.path`, and may have a `cli.py` of its own.
    runpy.run_path(str(Path(__file__).parent.with_name("cli.py")))["main"]()
