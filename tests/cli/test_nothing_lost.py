import errno
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image, ImageGrab, UnidentifiedImageError

import akari_lens
from akari_lens.terminal import outputs
from tests.support import ROOT, needs_posix


@pytest.mark.parametrize("has_links", [True, False])
def test_two_runs_that_chose_one_name_leave_two_answers(folder, monkeypatch, has_links):
    def refuse(*_):
        raise OSError(errno.EPERM, "no links on this disk")

    if not has_links:
        monkeypatch.setattr(os, "link", refuse)
    reports = []
    for name in ("wood", "book"):
        Path(name).mkdir()
        reports.append(akari_lens.solve(shutil.copy(f"{name}.jpg", f"{name}/x.jpg"), ocr="builtin"))
    planned = [outputs.plan([report.given], "solved", "out/")[report.given] for report in reports]
    assert planned[0].path == planned[1].path
    for _ in range(2):
        written = [report.written_to(place).output for report, place in zip(reports, planned, strict=True)]
        assert [path.name for path in written] == ["x.solved.jpg", "x-2.solved.jpg"]
    assert [Image.open(path).size for path in written] == [Image.open("wood.jpg").size, Image.open("book.jpg").size]
    assert len(os.listdir("out")) == 2


def test_ctrl_c_while_it_starts():
    code = """import sys
class Interrupter:
    def find_spec(name, *_):
        if name == "solver":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupter)
from cli import main"""
    ran = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (130, "")


@needs_posix
def test_a_copied_file_on_the_clipboard(akari, monkeypatch):
    def a_files_name():
        raise UnidentifiedImageError

    for grab in (a_files_name, lambda: None):
        monkeypatch.setattr(ImageGrab, "grabclipboard", grab)
        assert "a copied file cannot be read" in akari("read", "--clipboard").err
