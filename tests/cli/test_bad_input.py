import io
import os
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from akari_lens import driver
from akari_lens.asking.inputs import from_bytes, from_open_file
from akari_lens.commands.solve import Solve
from tests.support import SAMPLES, needs_posix
from tools.running import AKARI
from vision.files import limits
from vision.options import Options

WOOD = Image.open(SAMPLES / "wood.jpg").reduce(3)
KINDS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "GIF", "BMP", "PDF")


def saved(picture, kind="PNG", **options):
    picture.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def png_claiming(width, height):
    data = saved(WOOD)
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def pdf_of(pages, side=100):
    pdf = pypdfium2.PdfDocument.new()
    for _ in range(pages):
        pdf.new_page(side, side).close()
    pdf.save(data := io.BytesIO())
    return data.getvalue()


def locked_pdf():
    lock = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>/Root" % (b"o" * 32, b"u" * 32)
    return pdf_of(1).replace(b"/Root", lock)


def graph_paper(pitch):
    lines = np.arange(900) % pitch == 0
    return saved(Image.fromarray(np.where(lines | lines[:, None], 120, 250).astype(np.uint8)))


BAD = {
    "empty": (bytes, "unreadable", "is empty"),
    "workbook": (lambda: b"PK\x03\x04\x14\0\0\0[Content_Types].xml", "unreadable", "save a spreadsheet as CSV"),
    "JPEG XL": (lambda: b"\xff\x0a\xd0\x05>\x81", "unreadable", "JPEG XL pictures are not read"),
    "boxed JPEG XL": (lambda: b"\0\0\0\x0cJXL \r\n\x87\n", "unreadable", "JPEG XL pictures are not read"),
    "JPEG 2000": (lambda: saved(WOOD, "JPEG2000"), "unreadable", "JPEG 2000 pictures are not read"),
    "binary": (lambda: bytes(range(256)), "unreadable", "no picture, PDF or board text"),
    **{
        f"cut {kind}": (lambda kind=kind: (data := saved(WOOD, kind))[: len(data) // 2], "unreadable", "cut short")
        for kind in KINDS
    },
    "cut HEIC": (lambda: b"\0\0\0\x18ftypheic" + bytes(40), "unreadable", "cut short"),
    "corrupt": (lambda: saved(WOOD)[:200] + bytes(300) + saved(WOOD)[500:], "unreadable", "damaged"),
    "hollow JPEG": (lambda: (SAMPLES / "book.jpg").read_bytes()[:15_000] + b"\xff\xd9", "unreadable", "damaged"),
    "locked": (locked_pdf, "unreadable", "locked"),
    "one pixel": (lambda: saved(Image.new("RGB", (1, 1))), "no-board", "only 1x1 pixels"),
    "sliver": (lambda: saved(Image.new("RGB", (30_000, 2))), "no-board", "only 30000x2 pixels"),
    "noise": (
        lambda: saved(Image.fromarray(np.random.default_rng(0).integers(0, 256, (700, 700, 3), np.uint8))),
        "no-board",
        "no Akari",
    ),
    "graph paper": (lambda: graph_paper(10), "no-board", "no Akari"),
    "fine graph paper": (lambda: graph_paper(4), "no-board", "no Akari"),
    "too many pixels": (lambda: png_claiming(17_000, 17_000), "too-large", "250 megapixels"),
    "far too many pixels": (lambda: png_claiming(900_000, 900_000), "too-large", "250 megapixels"),
    "too many pages": (lambda: pdf_of(limits.MAX_PAGES + 1), "too-large", "2000 pages"),
    "huge page": (lambda: pdf_of(1, 99_999), "too-large", "200 inches"),
    "huge board": (lambda: b"https://puzz.link/p?akari/99999/99999/z", "too-large", "256x256"),
    "long text": (lambda: b"....\n" * 10**6, "too-large", "1,000,000 characters"),
    "other puzzle": (lambda: b"https://puzz.link/p?sudoku/9/9/z", "unreadable", "another puzzle"),
}


@pytest.mark.parametrize("name", BAD)
def test_one_sentence_and_its_exit_code(akari, name):
    make, code, words = BAD[name]
    Path("given").write_bytes(make())
    ran = akari("solve", "given", "--json")
    assert (ran.results[0]["error"]["code"], ran.code, ran.boards) == (code, 3 if code == "no-board" else 4, [])
    assert ran.err.startswith("akari: given: ") and ran.err.count("\n") == 1 and words in ran.err
    assert not list(Path().glob("given.*"))


@settings(max_examples=settings().max_examples // 3)
@given(st.sampled_from(KINDS), st.lists(st.tuples(st.integers(4, 400), st.integers(0, 255)), min_size=1, max_size=4))
def test_a_damaged_header_is_never_our_own_fault(kind, damage):
    data = bytearray(saved(WOOD.reduce(4), kind))
    for place, byte in damage:
        data[place % len(data)] = byte
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(limits, "MAX_PIXELS", 10**6)
        error = driver.run(from_bytes("given", bytes(data)), Solve(), Options("builtin")).error
    assert error is None or error.code in ("unreadable", "no-board", "too-large")


def limited(limit, *arguments, **options):
    # Under a limit on file size, Python would cache half a module, and break every later run.
    command = ["bash", "-c", f'ulimit {limit}; PYTHONDONTWRITEBYTECODE=1 exec "$@"', "bash", *AKARI, *arguments]
    return subprocess.run(command, capture_output=True, text=True, **options)


@needs_posix
def test_limits_hold_in_four_gigabytes_of_address_space(folder):
    Path("bomb.png").write_bytes(png_claiming(31_000, 31_000))
    with open("long.jpg", "wb") as file:
        file.write(b"\xff\xd8\xff")
        file.truncate(5 * 10**9)
    ran = limited("-v 4000000", "solve", "bomb.png", "long.jpg", "wood.jpg")
    assert (ran.returncode, ran.stderr.count("\n")) == (4, 2) and "over 400 MB" in ran.stderr and "solved" in ran.stdout


@needs_posix
@pytest.mark.parametrize("suffix", ["jpg", "pdf"])
def test_a_write_that_fails_halfway_leaves_nothing(folder, suffix):
    Image.open("book.jpg").save("book.pdf")
    before = set(folder.iterdir())
    ran = limited("-f 8", "solve", f"book.{suffix}")
    assert (ran.returncode, ran.stderr.count("\n"), set(folder.iterdir())) == (4, 1, before)
    assert f"book.solved.{suffix} cannot be written" in ran.stderr and "solved" in ran.stdout


@needs_posix
def test_results_sent_to_a_full_disk():
    with open("/dev/full", "w") as full:
        ran = subprocess.run([*AKARI, "solve", "2x2:d"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (ran.returncode, ran.stderr.count("\n")) == (4, 1) and "No space left" in ran.stderr


@needs_posix
def test_libraries_and_a_closed_output_add_no_noise(folder):
    tiff = bytearray(saved(WOOD, "TIFF", compression="tiff_lzw"))
    tiff[500:900] = b"\xff" * 400
    Path("scan.tif").write_bytes(tiff)
    ran = subprocess.run(["sh", "-c", 'exec "$@" >&-', "sh", *AKARI, "solve", "scan.tif", "2x2:d"], capture_output=True)
    assert ran.stderr == b"akari: scan.tif: the TIFF file is damaged or cut short; save or copy it again.\n"


def test_pages_read_before_a_damaged_one_are_kept(akari):
    data = saved(WOOD, "TIFF", save_all=True, append_images=[WOOD])
    Path("scan.tif").write_bytes(data[:-5000])
    ran = akari("solve", "scan.tif", "--json")
    assert (ran.code, [board["page"] for board in ran.boards]) == (4, [1])


def test_a_mistyped_path_is_no_link(akari):
    assert "no such file" in akari("solve", "my.pics/nope.jpg").err


def test_a_folder_that_cannot_be_written(akari):
    ran = akari("solve", "wood.jpg", "-o", "book.jpg/inside/", "--json")
    assert (ran.code, ran.results[0]["error"]["code"], len(ran.boards)) == (4, "unwritable", 1)


@needs_posix
def test_control_characters_in_names_stay_off_the_terminal(akari):
    name = "a\x1b[2J\n\udcff\u202e.jpg"
    os.rename("wood.jpg", name)
    for arguments, code, said in [
        ([name], 0, "a\\x1b[2J"),
        ([name + "x"], 4, "a\\x1b[2J"),
        ([name, "--size", name], 2, "give ROWSxCOLS"),
        ([name, "-o", name], 2, "a\\x1b[2J"),
        ([name, "--" + name], 2, "a\\x1b[2J"),
    ]:
        ran = akari("solve", *arguments)
        assert ran.code == code and said in ran.out + ran.err
        assert not {"\x1b", "\u202e"} & set(ran.out + ran.err)


@pytest.mark.parametrize("encoding", ["ascii", "cp437"])
def test_a_console_that_is_not_utf8(folder, encoding):
    os.rename("wood.jpg", "美術館.jpg")
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    printed = subprocess.check_output([*AKARI, "hint", "美術館.jpg", "--lang", "uz"], env=environment).decode("ascii")
    assert "..+0\n.1.+\n" in printed.replace("\r", "") and '"Chiroq yo\'q"' in printed


@pytest.mark.parametrize("others", [[], ["wood.jpg"]], ids=["alone", "in a worker"])
def test_verbose_adds_the_traceback(folder, others):
    Path("bad.jpg").write_bytes(Path("book.jpg").read_bytes()[:2000])
    quiet, verbose = (
        subprocess.run([*AKARI, "solve", "bad.jpg", *others, *flag], capture_output=True, text=True).stderr
        for flag in ([], ["-v"])
    )
    assert quiet.count("\n") == 1 and quiet in verbose and "Traceback" in verbose and "reading it as JPEG" in verbose


def test_an_open_file_is_read_from_its_start_unless_it_is_closed_or_text():
    with open(SAMPLES / "wood.jpg", "rb") as file:
        file.read(9)
        assert from_open_file(file).source == (SAMPLES / "wood.jpg").read_bytes()
    for unfit in (file, io.StringIO("..")):
        assert "mode 'rb'" in str(from_open_file(unfit).content)
