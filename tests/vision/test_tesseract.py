import numpy as np
import pytest

from tests.support import EXAMPLE, needs_posix, needs_tesseract
from vision.cells import tesseract
from vision.drawing.clean import clean_board
from vision.grids import sheet
from vision.grids.pyramid import Pyramid
from vision.networks.digits import Digits

BROKEN = {
    "hangs": "exec /bin/sleep 30",
    "crashes": "kill -SEGV $$",
    "has no data": "echo 'Failed loading language' >&2; exit 1",
}


@pytest.fixture
def doubted_one():
    """A reader that takes a 1 for a 1 or a 4, and the picture of that 1."""
    digits = Digits(np.array([[0, 0, 0.45, 0, 0, 0.55, 0]]), 0, np.zeros(1))
    pixels, lattice = clean_board(EXAMPLE)
    return lambda _: digits, sheet.cells(sheet.flatten(Pyramid(pixels), lattice))[1, 1:2]


@needs_tesseract
def test_auto_asks_about_a_doubtful_digit(doubted_one):
    assert tesseract.read_with_both(*doubted_one).chances.argmax() == 2


def test_a_missing_tesseract(akari, monkeypatch, doubted_one):
    monkeypatch.setenv("PATH", "")
    run = akari("solve", "wood.jpg", "--ocr", "tesseract", "--json")
    assert (run.code, run.results[0]["error"]["code"]) == (4, "missing-program")
    assert tesseract.HOW_TO_INSTALL in run.err
    assert tesseract.read_with_both(*doubted_one).chances.argmax() == 5


@pytest.fixture(params=BROKEN)
def broken_tesseract(request, folder, monkeypatch):
    (folder / "tesseract").write_text(f"#!/bin/sh\n{BROKEN[request.param]}\n")
    (folder / "tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(tesseract, "TIMEOUT", 0.3)
    monkeypatch.setattr(tesseract, "_failures", [])


@needs_posix
def test_a_broken_tesseract_gets_one_sentence(akari, broken_tesseract):
    run = akari("solve", "wood.jpg", "--ocr", "tesseract")
    assert (run.code, run.err.count("\n")) == (4, 1) and "--ocr builtin" in run.err


@needs_posix
def test_auto_carries_on_without_a_broken_tesseract_and_asks_only_once(broken_tesseract, doubted_one):
    assert [tesseract.read_with_both(*doubted_one).chances.argmax() for _ in range(2)] == [5, 5]
    assert len(tesseract._failures) == 1
