import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pypdfium2
import pytest
from PIL import Image

from akari_lens import driver
from akari_lens.terminal.gather import gather
from tests.support import EXAMPLE, needs_posix, picture_of
from tools.running import AKARI, heeding_ctrl_c


def test_results_keep_their_order_and_a_bad_file_stops_nothing(akari):
    Path("bad.jpg").write_bytes(Path("book.jpg").read_bytes()[:2000])
    names = ["page.jpg", "bad.jpg", "wood.jpg", "4x4:c0a1dBe", "missing.png"]
    run = akari("solve", "--json", *names)
    assert [(result["input"], len(result["boards"])) for result in run.results] == list(
        zip(names, (4, 0, 1, 1, 0), strict=True)
    )
    assert run.code == 4


def test_no_two_answers_share_a_name_and_a_second_run_skips_them(akari, folder):
    (folder / "in").mkdir()
    for name in ("a.png", "a.webp", "a10.jpg", "a9.jpg"):
        Image.open("wood.jpg").save(f"in/{name}")
    Path("in/notes.txt").write_text("hello")
    for _ in range(2):
        outputs = [Path(result["output"]).name for result in akari("solve", "in", "--json").results]
        assert outputs == ["a9.solved.jpg", "a10.solved.jpg", "a.solved.png", "a-2.solved.png"]
    run = akari("solve", "in/a9.jpg", "in/a9.solved.jpg", "--json")
    assert [result["output"] and Path(result["output"]).name for result in run.results] == ["a9.solved.jpg", None]


def test_a_progress_bar_on_a_terminal_only(akari, monkeypatch):
    assert akari("solve", "2x2:d", "2x2:d").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "] 1/2" in akari("solve", "2x2:d", "2x2:d").err


@pytest.fixture
def pages(folder):
    """Nine, of which the first, the second and the eighth have a board."""
    board, blank = picture_of(EXAMPLE).reduce(2), Image.new("RGB", (60, 60), "white")
    return [board, board, *[blank] * 5, board, blank]


def test_a_long_pdfs_pages_are_counted_and_shared_out(akari, pages, monkeypatch):
    pages[0].save("long.pdf", save_all=True, append_images=pages[1:], resolution=216)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    alone = akari("check", "long.pdf", "--json", "--jobs", "1", "--ocr", "builtin")
    stamps = [
        page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(Path("long.check.pdf").read_bytes())
    ]
    monkeypatch.setattr(driver, "read_pages", None)  # which only the workers now have
    shared = akari("check", "long.pdf", "--json", "--jobs", "2", "--ocr", "builtin")
    assert [board["page"] for board in shared.boards] == [1, 2, 8] and shared.results == alone.results
    assert [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument("long.check.pdf")] == stamps
    assert stamps[7].startswith("Board 3") and all("page 8 of 9" in run.err for run in (alone, shared))


def test_a_damaged_page_among_shared_ones_keeps_those_before_it_and_the_batch(akari, pages):
    pages[0].save("long.tif", save_all=True, append_images=pages[1:8])
    Path("long.tif").write_bytes(Path("long.tif").read_bytes()[:-5000])
    pages[0].save("one.png")
    scan, other = akari("read", "long.tif", "one.png", "--json", "--jobs", "2", "--ocr", "builtin").results
    assert ([board["page"] for board in scan["boards"]], scan["error"]["code"]) == ([1, 2], "unreadable")
    assert len(other["boards"]) == 1


@pytest.fixture
def batch(folder):
    """A batch that has printed its first result, and its worker processes."""
    (folder / "in").mkdir()
    for number in range(24):
        shutil.copy("book.jpg", f"in/{number}.jpg")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [*AKARI, "solve", "in", "--json", "--jobs", "2"],
        **pipes,
        text=True,
        start_new_session=True,
        preexec_fn=heeding_ctrl_c,
    ) as process:
        process.stdout.readline()
        yield (
            process,
            [child for child in psutil.Process(process.pid).children() if "spawn_main" in str(child.cmdline())],
        )
        process.kill()


def assert_nothing_is_left(workers):
    def is_alive(worker):
        with suppress(psutil.NoSuchProcess):
            return worker.status() != psutil.STATUS_ZOMBIE

    time.sleep(0.1)
    assert len(workers) == 2 and not any(map(is_alive, workers))
    assert not list(Path("in").glob(".*"))
    for answer in Path("in").glob("*.solved.jpg"):
        Image.open(answer).load()


@needs_posix
def test_a_workers_death_costs_one_file(batch):
    process, workers = batch
    workers[0].kill()
    lines = process.stdout.readlines()
    assert (process.wait(), len(lines), sum('"error": null' not in line for line in lines)) == (4, 23, 1)
    assert_nothing_is_left(workers)


@needs_posix
def test_ctrl_c(batch):
    process, workers = batch
    os.killpg(process.pid, signal.SIGINT)
    assert (process.communicate()[1], process.returncode) == ("", 130)
    assert_nothing_is_left(workers)


@needs_posix
def test_a_closed_pipe(batch):
    process, workers = batch
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == ("", 141)
    assert_nothing_is_left(workers)


def test_a_folders_text_boards_are_taken_or_named_when_asked_for(folder, capsys):
    (folder / "in").mkdir()
    for name, text in {"a.txt": "..\n.1", "b": "2x2:d", "slip.txt": "..\n.7", "data.json": "{}"}.items():
        Path("in", name).write_text(text)
    assert [given.file_name for given in gather(("in",), False, with_texts=True)] == ["a.txt", "b"]
    (warning,) = capsys.readouterr().err.splitlines()
    assert "slip.txt: skipped: line 2, row 2, column 2: '7' is no cell" in warning
