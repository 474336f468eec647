import errno
import os
import shutil
import subprocess
import sys
import zlib
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image, ImageGrab, UnidentifiedImageError

import akari_lens
from akari_lens.terminal import gather, outputs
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


def answer_to(akari, name):
    return akari("solve", name, "--json").results[0]["output"]


def test_another_photo_under_an_old_name_keeps_the_earlier_answer(akari):
    names = []
    for photo in ("wood.jpg", "book.jpg", "book.jpg", "wood.jpg"):
        names.append(answer_to(akari, shutil.copy(photo, "photo.jpg")))
        assert Image.open(names[-1]).size == Image.open(photo).size
    assert names == ["photo.solved.jpg", "photo-2.solved.jpg", "photo-2.solved.jpg", "photo.solved.jpg"]


def test_an_answer_with_no_checksum_is_kept_if_the_photo_came_after_it(akari):
    earlier = b"an earlier answer, signed by name alone\n%%akari-lens %08x\n" % zlib.crc32(b"wood.jpg")
    Path("wood.solved.jpg").write_bytes(earlier)
    os.utime("wood.solved.jpg", (1e9, 1e9))
    assert answer_to(akari, "wood.jpg") == "wood-2.solved.jpg" and Path("wood.solved.jpg").read_bytes() == earlier


@pytest.mark.parametrize("suffix", ["pdf", "tif"])
def test_a_file_that_is_replaced_after_it_was_read_does_not_get_the_old_lamps(folder, suffix):
    wood, book = (Image.open(name).reduce(2) for name in ("wood.jpg", "book.jpg"))
    wood.save(f"scan.{suffix}", save_all=True, append_images=[wood])
    report = akari_lens.solve(f"scan.{suffix}")
    book.save(f"scan.{suffix}", save_all=True, append_images=[book])
    for draw in (lambda: report.save(f"answer.{suffix}"), report.image):
        with pytest.raises(akari_lens.AkariError, match="changed while it was being read"):
            draw()
    assert not list(folder.glob("*answer*"))


def test_a_photo_that_is_gone_can_still_be_saved_with_its_answer(folder):
    report = akari_lens.solve("wood.jpg")
    os.remove("wood.jpg")
    assert Image.open(report.save("answer.png")).width == 576


@pytest.mark.parametrize("flags", [["--csv", "wood.check.jpg"], ["-o", "a.png", "--csv", "./A.PNG"]])
def test_the_table_never_takes_a_pictures_place(akari, flags):
    run = akari("check", "wood.jpg", *flags)
    assert (run.code, run.out) == (2, "") and "is no name for a table" in run.err


@needs_posix
def test_a_folder_names_all_that_it_does_not_read_and_goes_on(akari):
    for name in ("class/late", "class/marked"):
        os.makedirs(name)
    shutil.copy("wood.jpg", "class/zafar.jpg")
    files = {"ali.jxl": b"\xff\x0a\0", "bek.docx": b"PK\x03\x04", "Thumbs.db": b"\0\1", "notes.json": b"{}"}
    for name, data in (files | {"late/x.jpg": b"", "marked/x.check.jpg": b""}).items():
        Path("class", name).write_bytes(data)
    os.symlink("loop", "class/loop")
    os.symlink("nowhere", "class/gone.jpg")
    os.mkfifo("class/pipe.png")
    run = akari("check", "class", "--json", "--no-image")
    assert [(result["input"], len(result["boards"])) for result in run.results] == [
        ("class/ali.jxl", 0),
        ("class/gone.jpg", 0),
        ("class/zafar.jpg", 1),
    ]
    said = [
        "bek.docx: skipped: it is an office document",
        "late: skipped: it is a subfolder",
        "loop: skipped: it is a link that leads to no file",
        "ali.jxl: JPEG XL pictures are not read",
        "gone.jpg: it is a link that leads to no file",
    ]
    assert run.code == 4 and all(words in line for words, line in zip(said, run.err.splitlines(), strict=True))
    assert "subfolder" not in akari("read", "class", "class/late/", "--jobs", "1").err


def test_on_windows_the_home_folder_and_brackets_are_found(akari, folder, monkeypatch):
    monkeypatch.setattr(gather, "os", SimpleNamespace(name="nt", path=os.path))
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(folder / "home"))
    os.makedirs("home/5 [b]")
    shutil.copy("wood.jpg", "home/5 [b]/a.jpg")
    for argument in ("~/5 [b]/*.jpg", "~/5 [b]", "~/5 [b]/a.jpg", "home/5 [*"):
        (result,) = akari("solve", argument, "-o", "~/out/", "--json").results
        assert Path(result["output"]) == folder / "home/out/a.solved.jpg"
