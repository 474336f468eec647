"""PDFs are read as a viewer shows them, and their answers show in PDFium and in Poppler."""

import io
import json
import shutil
import subprocess
import sys

import numpy as np
import pikepdf
import pytest
from pikepdf import Dictionary, Name
from PIL import Image

import akari_lens
from solver import Board
from tests.support import EXAMPLE, EXAMPLE_LAMPS, ROOT, picture_of
from vision import AkariError
from vision.files.load import open_document

SIDE = 144  # points, which makes one pixel of the picture one of the rendering
WHOLE = [0, 0, SIDE, SIDE]
DRAW = f"{SIDE} 0 0 {SIDE} 0 0 cm /Board Do"


def pdf_with(content="", annotation=None, board=EXAMPLE, **entries):
    """One page, with the board's picture at hand as /Board. An annotation shows that picture."""
    pdf, picture = pikepdf.new(), picture_of(board).convert("L")
    image = pdf.make_stream(picture.tobytes(), Subtype=Name.Image, ColorSpace=Name.DeviceGray, BitsPerComponent=8)
    image.Width, image.Height = picture.size
    page, resources = pdf.add_blank_page(page_size=(SIDE, SIDE)).obj, Dictionary(XObject=Dictionary(Board=image))
    for key, value in ({"Contents": pdf.make_stream(content.encode()), "Resources": resources} | entries).items():
        page[f"/{key}"] = value
    if annotation:
        look = pdf.make_stream(DRAW.encode(), Subtype=Name.Form, BBox=WHOLE, Resources=resources)
        page.Annots = [pdf.make_indirect(Dictionary(Rect=WHOLE, F=4, AP=Dictionary(N=look), **annotation))]
        if "FT" in annotation:
            pdf.Root.AcroForm = Dictionary(Fields=[page.Annots[0]])
    pdf.save(data := io.BytesIO())
    return data.getvalue()


def with_layers(data, of_annotation=None, **settings):
    """The page gets the layers /On and /Off. `of_annotation` makes of them the one that its annotation is on."""
    pdf = pikepdf.open(io.BytesIO(data))
    on, off = (pdf.make_indirect(Dictionary(Type=Name.OCG, Name="Answers")) for _ in range(2))
    pdf.Root.OCProperties = Dictionary(OCGs=[on, off], D=Dictionary(ON=[on], **settings or {"OFF": [off]}))
    pdf.pages[0].Resources.Properties = Dictionary(On=on, Off=off)
    if of_annotation:
        pdf.pages[0].Annots[0].OC = of_annotation(on, off)
    pdf.save(saved := io.BytesIO())
    return saved.getvalue()


FIELD = {"Subtype": Name.Widget, "FT": Name.Btn, "Ff": 1 << 16, "T": "board"}
CASES = {
    "a layer left open": lambda: with_layers(pdf_with(f"q {DRAW} Q /OC /Off BDC")),
    "layers and text left open": lambda: with_layers(pdf_with(f"EMC {DRAW} /OC /Off BDC q /Span BMC /OC /On BDC BT")),
    "plain": lambda: pdf_with(DRAW),
    "a spare Q": lambda: pdf_with(f"2 0 0 2 0 0 cm Q 0.5 0 0 0.5 0 0 cm {DRAW}"),
    "a spare Q, then an open q": lambda: pdf_with(f"Q 2 0 0 2 0 0 cm q 0.5 0 0 0.5 0 0 cm {DRAW}"),
    "a stamp": lambda: pdf_with(annotation={"Subtype": Name.Stamp}),
    "a stamp on a turned page": lambda: pdf_with(annotation={"Subtype": Name.Stamp}, Rotate=90),
    "a form field": lambda: pdf_with(annotation=FIELD),
    "a user unit": lambda: pdf_with("2 0 0 2 0 0 cm /Board Do", MediaBox=[0, 0, 2, 2], UserUnit=72),
}


def by_pdfium(path):
    with open_document(path) as document:
        return Image.fromarray(document.page(1).pixels[..., ::-1])


def by_poppler(path):
    if not shutil.which("pdftoppm"):
        pytest.skip("Poppler is not installed")
    return Image.open(io.BytesIO(subprocess.check_output(["pdftoppm", "-scale-to", str(3 * SIDE), path])))


@pytest.mark.parametrize("render", [by_pdfium, by_poppler])
@pytest.mark.parametrize("case", CASES)
def test_the_lamps_show_in_place(tmp_path, case, render):
    report = akari_lens.solve(CASES[case](), ocr="builtin")
    assert [board.lamps for board in report.boards] == [EXAMPLE_LAMPS]
    shown, expected = render(report.save(tmp_path / "answer.pdf")), report.image()
    assert shown.size == expected.size == (3 * SIDE, 3 * SIDE)
    assert np.abs(np.asarray(shown, float) - np.asarray(expected)).mean() < 8
    for x, y in report.boards[0].lamp_pixels:
        assert np.abs(np.subtract(shown.getpixel((x, y)), expected.getpixel((x, y)))).max() < 30


def rule(**entries):
    return Dictionary(Type=Name.OCMD, **entries)


def for_print_only(on, _off):
    on.Usage = Dictionary(View=Dictionary(ViewState=Name.OFF))
    return on


@pytest.mark.parametrize("annotation", [{"Subtype": Name.Stamp}, FIELD], ids=["stamp", "field"])
@pytest.mark.parametrize("settings", [{}, {"BaseState": Name.OFF}], ids=["listed", "off unless listed"])
@pytest.mark.parametrize(
    ("layer", "shows"),
    [
        (lambda on, off: on, True),
        (lambda on, off: off, False),
        (for_print_only, False),
        (lambda on, off: rule(OCGs=off), False),
        (lambda on, off: rule(OCGs=[on, off]), True),
        (lambda on, off: rule(OCGs=[on, off], P=Name.AllOn), False),
        (lambda on, off: rule(OCGs=[off], P=Name.AllOff), True),
        (lambda on, off: rule(OCGs=[]), True),
        (lambda on, off: rule(VE=[Name.And, on, [Name.Not, off]]), True),
        (lambda on, off: rule(VE=[Name.Or, off, [Name.Not, on]]), False),
    ],
)
def test_an_annotation_shows_only_if_its_layer_does(layer, shows, settings, annotation):
    data = with_layers(pdf_with(annotation=annotation), layer, **settings)
    assert (np.asarray(by_pdfium(data)).min() < 128) == shows


def test_one_files_error_never_colours_the_next():
    pikepdf.open(io.BytesIO(pdf_with())).save(locked := io.BytesIO(), encryption=pikepdf.Encryption(user="secret"))
    pikepdf.new().save(pageless := io.BytesIO())
    for data, words in ((locked.getvalue(), "locked"), (pageless.getvalue(), "damaged")):
        with pytest.raises(AkariError, match=words):
            akari_lens.read(data)


WITHOUT_FONTS = """
import ctypes, cli
from pypdfium2 import raw

raw.FPDF_DestroyLibrary()
no_folders = (ctypes.POINTER(ctypes.c_char) * 1)()
raw.FPDF_InitLibraryWithConfig(raw.FPDF_LIBRARY_CONFIG(version=2, m_pUserFontPaths=no_folders))
cli.main()
"""
JAPANESE = """<< /Type /Font /Subtype /Type0 /BaseFont /MS-Gothic /Encoding /90ms-RKSJ-H /DescendantFonts [<<
    /Type /Font /Subtype /CIDFontType2 /BaseFont /MS-Gothic /FontDescriptor << /Flags 4 /FontName /MS-Gothic >>
    /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >> >>] >>"""
LATIN = "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"
FEW_CLUES = Board(("...#", ".1..", "..#.", "...."))


@pytest.mark.parametrize(
    ("board", "font", "text", "said"),
    [
        (FEW_CLUES, JAPANESE, "100 100 Td <824F>", "the font MS-Gothic is neither in the PDF nor installed"),
        (FEW_CLUES, JAPANESE, "1 1 Td <824F>", "several solutions"),
        (FEW_CLUES, LATIN, "100 100 Td ( )", "several solutions"),
        (EXAMPLE, JAPANESE, "100 100 Td <824F>", "solved"),
    ],
    ids=["a clue", "a page number", "a space", "a sound puzzle"],
)
def test_a_missing_font_is_named_where_it_may_hide_a_clue(tmp_path, board, font, text, said):
    with_text(board, font, text).save(tmp_path / "given.pdf")
    ran = solved_without_fonts(tmp_path / "given.pdf")
    assert said in (ran.stderr or ran.stdout)


def test_a_missing_font_costs_only_the_board_that_it_spoils(tmp_path):
    pdf = with_text(FEW_CLUES, JAPANESE, "100 100 Td <824F>")
    sound = with_text(EXAMPLE, LATIN, "( )")
    pdf.pages.extend(sound.pages)
    pdf.save(tmp_path / "given.pdf")
    ran = solved_without_fonts(tmp_path / "given.pdf", "--json")
    report = json.loads(ran.stdout)
    assert [(board["page"], board["status"]) for board in report["boards"]] == [(2, "solved")]
    assert report["error"] is None and "page 1: a board was left out: the font MS-Gothic" in report["warnings"][0]


def with_text(board, font, text):
    pdf = pikepdf.open(io.BytesIO(pdf_with(f"q {DRAW} Q /Text Do", board=board)))
    fonts = Dictionary(Font=Dictionary(F=pikepdf.Object.parse(font.encode())))
    form = pdf.make_stream(f"BT /F 9 Tf {text} Tj ET".encode(), Subtype=Name.Form, BBox=WHOLE, Resources=fonts)
    pdf.pages[0].Resources.XObject.Text = form
    return pdf


def solved_without_fonts(path, *flags):
    command = [sys.executable, "-c", WITHOUT_FONTS, "solve", path, "--no-image", "--ocr", "builtin", *flags]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
