import contextlib
import hashlib
import json
import os
import subprocess
import sys
import time

import onnx
import psutil

from tests.support import SAMPLES, needs_posix
from vision.networks import runtime


def test_the_models_are_valid_and_small():
    paths = list(runtime.MODELS.glob("*.onnx"))
    for path in paths:
        onnx.checker.check_model(path, full_check=True)
    assert len(paths) == 2 and sum(path.stat().st_size for path in paths) < 4_000_000


def test_the_manifest_is_of_these_models():
    networks = json.loads((runtime.MODELS / "manifest.json").read_text())["networks"]
    hashes = {path.stem: hashlib.sha256(path.read_bytes()).hexdigest() for path in runtime.MODELS.glob("*.onnx")}
    assert {name: network["sha256"] for name, network in networks.items()} == hashes


@needs_posix
def test_a_solve_writes_nothing_into_an_empty_home_folder_and_opens_no_connection(tmp_path):
    """The runtime's telemetry is native code, so the process's own table of open files is watched, to its end."""
    settings = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))}
    script = "import sys, time, akari_lens; print(akari_lens.solve(sys.argv[1]).boards[0].status); time.sleep(0.5)"
    command = [sys.executable, "-c", script, SAMPLES / "book.jpg"]
    environment = settings | {"HOME": str(tmp_path)}
    connections = []
    with psutil.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
        with contextlib.suppress(psutil.Error):
            while process.poll() is None:
                connections += process.net_connections("all")
                time.sleep(0.005)
        assert process.stdout.read() == "solved\n"
    assert (connections, list(tmp_path.iterdir())) == ([], [])
