"""engine.js in Chromium, from a sub-path of a plain static server, and then with no network."""

import numpy as np
import pikepdf
import pytest
from PIL import ExifTags, Image, ImageOps
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas

import akari_lens
from tests.support import AMBIGUOUS, EXAMPLE, SAMPLES, picture_of
from tools.app.hosting import solve


def as_on_a_computer(offline, path, within=1.0):
    """The app's JSON, once it has been found to be the command's."""
    actual, expected = solve(offline, path), akari_lens.solve(path, ocr="builtin").to_json()
    assert actual | {"boards": []} == expected | {"input": path.name, "boards": []}
    for board, true_board in zip(actual["boards"], expected["boards"], strict=True):
        assert board.keys() == true_board.keys()
        assert all(board[key] == true_board[key] for key in ("rows", "status", "lamps", "mirrored"))
        np.testing.assert_allclose(board["corners"] or 0, true_board["corners"] or 0, atol=within)
    return actual


def test_a_sample_is_solved_offline_with_no_jspi(offline):
    (board,) = as_on_a_computer(offline, SAMPLES / "book.jpg")["boards"]
    assert (board["status"], board["rows"]) == ("solved", (SAMPLES / "book.txt").read_text().split())
    (worker,) = offline.workers
    assert (
        worker.evaluate("['Suspending', 'promising', 'SharedArrayBuffer'].filter((x) => WebAssembly[x] || self[x])")
        == []
    )


def test_text_that_needs_the_sat_solver(offline, tmp_path):
    (path := tmp_path / "open.txt").write_text("\n".join(["." * 12] * 12), "utf-16")
    assert [board["status"] for board in solve(offline, path)["boards"]] == ["multiple"]


def test_a_photo_is_set_upright_by_its_exif(offline, tmp_path):
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 7
    Image.open(SAMPLES / "wood.jpg").transpose(Image.Transpose.TRANSVERSE).save(tmp_path / "a.jpg", exif=exif)
    assert as_on_a_computer(offline, tmp_path / "a.jpg")["boards"][0]["status"] == "solved"


def test_a_jpeg_may_lack_its_end_marker_but_none_of_its_picture(offline, tmp_path):
    data = (SAMPLES / "wood.jpg").read_bytes()
    (path := tmp_path / "a.jpg").write_bytes(data[:-2])
    assert as_on_a_computer(offline, path)["boards"][0]["status"] == "solved"
    (path := tmp_path / "b.jpg").write_bytes(data[: len(data) * 9 // 10])
    assert "damaged" in solve(offline, path)["error"]["message"]


@pytest.mark.parametrize("ink", ["black", "white"])
def test_ink_on_nothing_is_laid_on_a_ground_that_shows_it(offline, tmp_path, ink):
    drawing = akari_lens.read(SAMPLES / "tatham.txt").image().convert("L")
    picture = Image.new("RGBA", drawing.size, ink)
    picture.putalpha(ImageOps.invert(drawing))
    picture.save(tmp_path / "a.png")
    assert as_on_a_computer(offline, tmp_path / "a.png")["boards"]


def test_a_huge_photo_is_reduced_and_reported_in_its_own_pixels(offline, tmp_path):
    Image.open(SAMPLES / "tatham.png").convert("RGB").resize((4300, 4300)).save(tmp_path / "a.jpg")
    assert as_on_a_computer(offline, tmp_path / "a.jpg", within=20)["boards"][0]["status"] == "solved"


@pytest.mark.parametrize("unit", [1, 8])
def test_a_pdfs_pages_are_read_as_on_a_computer(offline, tmp_path, unit):
    first, second = picture_of(EXAMPLE), picture_of(AMBIGUOUS)
    first.save(tmp_path / "plain.pdf", save_all=True, append_images=[second], resolution=150 * unit)
    with pikepdf.open(tmp_path / "plain.pdf") as pdf:
        for page in pdf.pages:
            page.obj.UserUnit = unit
        pdf.save(tmp_path / "a.pdf")
    assert [board["page"] for board in as_on_a_computer(offline, tmp_path / "a.pdf")["boards"]] == [1, 2]


def test_an_answer_on_a_layer_that_is_off_is_not_the_players(offline, tmp_path):
    picture_of(EXAMPLE).save(tmp_path / "plain.pdf", resolution=150)
    with pikepdf.open(tmp_path / "plain.pdf") as pdf:
        layer = pdf.make_indirect({"/Type": pikepdf.Name.OCG, "/Name": "Answers"})
        pdf.Root.OCProperties = {"/OCGs": [layer], "/D": {"/OFF": [layer]}}
        box = pdf.pages[0].mediabox
        blot = pdf.make_stream(b"0 0 9999 9999 re f", Subtype=pikepdf.Name.Form, BBox=box)
        pdf.pages[0].Annots = [{"/Subtype": pikepdf.Name.Stamp, "/Rect": box, "/AP": {"/N": blot}, "/OC": layer}]
        pdf.save(tmp_path / "a.pdf")
    assert [board["status"] for board in solve(offline, tmp_path / "a.pdf")["boards"]] == ["solved"]


def test_a_locked_pdf_says_so(offline, tmp_path):
    with pikepdf.new() as pdf:
        pdf.add_blank_page()
        pdf.save(tmp_path / "a.pdf", encryption=pikepdf.Encryption(user="word", owner="word"))
    assert "the PDF is locked" in solve(offline, tmp_path / "a.pdf")["error"]["message"]


def test_a_pdf_whose_digits_lack_their_font_is_not_read_as_a_faulty_puzzle(offline, tmp_path):
    pdfmetrics.registerFont(UnicodeCIDFont("HeiseiKakuGo-W5"))
    canvas = Canvas(str(tmp_path / "a.pdf"), (400, 400))
    canvas.setFont("HeiseiKakuGo-W5", 20)
    for r, c in np.ndindex(EXAMPLE.height, EXAMPLE.width):
        value, x, y = EXAMPLE[r, c], 60 + 30 * c, 310 - 30 * r
        canvas.setFillGray(0)
        canvas.rect(x, y, 30, 30, fill=value != ".")
        if value.isdigit():
            canvas.setFillGray(1)
            canvas.drawString(x + 5, y + 8, chr(ord("\N{FULLWIDTH DIGIT ZERO}") + int(value)))
    canvas.save()
    report = solve(offline, tmp_path / "a.pdf")
    assert not report["boards"] and "HeiseiKakuGo-W5" in report["error"]["message"]


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("cut.pdf", "unreadable", "damaged"),
        ("a.tif", "unreadable", "this browser cannot open the TIFF file"),
        ("cut.png", "unreadable", "damaged"),
        ("empty.png", "unreadable", "empty"),
        ("vast.png", "too-large", "11000x11000"),
        ("blank.png", "no-board", "no Akari board"),
    ],
)
def test_a_file_that_cannot_be_read_gets_a_sentence(offline, tmp_path, name, code, words):
    Image.new("1", (11_000, 11_000) if name == "vast.png" else (99, 99)).save(path := tmp_path / name)
    path.write_bytes(path.read_bytes()[: {"cut.png": 30, "cut.pdf": 30, "empty.png": 0}.get(name)])
    error = solve(offline, path)["error"]
    assert error["code"] == code
    assert error["message"].startswith(f"{name}: ") and words in error["message"]
