import pytest

from tests.support import needs_posix
from vision.cells import tesseract

BROKEN = {
    "hangs": "exec /bin/sleep 30",
    "crashes": "kill -SEGV $$",
    "has no data": "echo 'Failed loading language' >&2; exit 1",
}


def test_a_missing_tesseract(akari, monkeypatch):
    monkeypatch.setenv("PATH", "")
    run = akari("solve", "wood.jpg", "--ocr", "tesseract", "--json")
    assert (run.code, run.results[0]["error"]["code"]) == (4, "missing-program")
    assert tesseract.HOW_TO_INSTALL in run.err
    assert akari("solve", "wood.jpg", "--ocr", "auto").code == 0


@pytest.fixture(params=BROKEN)
def broken_tesseract(request, folder, monkeypatch):
    (folder / "tesseract").write_text(f"#!/bin/sh\n{BROKEN[request.param]}\n")
    (folder / "tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(tesseract, "TIMEOUT", 0.3)


@needs_posix
def test_a_broken_tesseract_gets_one_sentence(akari, broken_tesseract):
    run = akari("solve", "wood.jpg", "--ocr", "tesseract")
    assert (run.code, run.err.count("\n")) == (4, 1) and "--ocr builtin" in run.err
