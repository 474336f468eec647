"""Puts strokes into a PDF: onto a page that is being made, or over pages that stay as they were.

reportlab draws. pikepdf lays that over a document, which it copies from file to file; PDFium would hold it all.
"""

import io
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from typing import BinaryIO

import cv2
import numpy as np
import pikepdf
from pikepdf import Rectangle
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from solver.language import _
from vision.arrays import Numbers, Pixels, Points
from vision.drawing import sprites
from vision.drawing.overlay import Drawing, Overlay, overlay
from vision.drawing.sprites import WHITE, Colour
from vision.drawing.strokes import SPRITE_CORNERS, Stamps, Stroke, Tag, Wash, outlines
from vision.drawing.typesetting import put
from vision.errors import UnwritableError
from vision.files.pdf import Pages
from vision.files.pdf_overlay import enlarge, lay_over


def new_canvas(file: BinaryIO) -> Canvas:
    """The same drawing always gives the same bytes."""
    canvas = Canvas(file, invariant=True, pageCompression=True)
    canvas.setCreator("akari-lens")
    canvas.setAuthor("")
    canvas.setSubject("")
    return canvas


def draw(canvas: Canvas, strokes: Iterable[Stroke]) -> None:
    """The canvas's y must run downwards, as a picture's does."""
    for stroke in strokes:
        if isinstance(stroke, Stamps):
            _stamp(canvas, stroke)
        elif stroke.shapes:
            _fill(canvas, stroke.shapes, stroke.colour, stroke.opacity)


def write_over(file: BinaryIO, source: BinaryIO, by_page: dict[int, list[Drawing]]) -> None:
    """Write the source with drawings on some of its pages, which are numbered from 1."""
    try:
        with pikepdf.open(source) as document, closing(Pages(source)) as rendered:
            if len(document.pages) != rendered.count:
                raise _too_damaged()
            drawn = io.BytesIO()
            canvas = new_canvas(drawn)
            boxes = dict[int, tuple[Rectangle, bool]]()
            for number, drawings in by_page.items():
                made = overlay(drawings, partial(_pixels, rendered, number))
                box = _draw_page(canvas, made, rendered.from_pixels(number))
                if box:
                    boxes[number] = box, bool(made.margin or made.foot)
            canvas.save()
            with pikepdf.open(drawn) as layers:
                for (number, (box, has_margin)), layer in zip(boxes.items(), layers.pages, strict=False):
                    form = document.copy_foreign(layer.as_form_xobject())
                    page = document.pages[number - 1]
                    form.BBox = box.as_array()
                    if has_margin:
                        enlarge(page, box)
                    lay_over(document, page, form, box)
                is_locked = document.is_encrypted
                document.save(file, encryption=is_locked, fix_metadata_version=False, compress_streams=False)
    except (pikepdf.PdfError, pikepdf.PasswordError) as error:
        raise _too_damaged() from error


def _too_damaged() -> UnwritableError:
    return UnwritableError(_("the PDF is too damaged to draw on; print it to a new PDF"))


def _pixels(rendered: Pages, number: int) -> Pixels:
    return rendered.rendered(number).pixels


def _draw_page(canvas: Canvas, made: Overlay, from_pixels: Numbers) -> Rectangle | None:
    """Gives what it takes up, in the coordinates of the page that it is for. None if there is nothing to draw."""
    strokes = [*_margins(made), *made.strokes]
    shapes = [*outlines(strokes), *(tag.outline for tag in made.tags)]
    if not shapes:
        return None
    canvas.transform(*from_pixels.T.ravel().tolist())
    draw(canvas, strokes)
    for tag in made.tags:
        _write(canvas, tag)
    canvas.showPage()
    points = np.concatenate(shapes) @ from_pixels[:, :2].T + from_pixels[:, 2]
    return Rectangle(*points.min(0).tolist(), *points.max(0).tolist())


def _margins(made: Overlay) -> list[Stroke]:
    """They are painted white, or whatever had been cropped off the page would show in them."""
    if not made.margin and not made.foot:
        return []
    page = SPRITE_CORNERS[:, :2] * made.size - 0.5
    wider = page + SPRITE_CORNERS[:, :2] * (2 * made.margin, 2 * made.margin + made.foot) - made.margin
    return [Wash([wider, page[::-1]], WHITE, 1, 1)]  # the page runs the other way round, which makes it a hole


def _fill(canvas: Canvas, shapes: list[Points], colour: Colour, opacity: float = 1) -> None:
    path = canvas.beginPath()
    for first, *others in (shape.tolist() for shape in shapes):
        path.moveTo(*first)
        for point in others:
            path.lineTo(*point)
        path.close()
    canvas.saveState()
    canvas.setFillColorRGB(colour[2] / 255, colour[1] / 255, colour[0] / 255, opacity)
    canvas.drawPath(path, stroke=False, fill=True)
    canvas.restoreState()


def _stamp(canvas: Canvas, stamps: Stamps) -> None:
    name = stamps.sprite.encode().hex()
    if len(stamps.frames) and not canvas.hasForm(name):
        straight = cv2.cvtColor(sprites.sprite(stamps.sprite), cv2.COLOR_mRGBA2RGBA)
        upside_down = Image.fromarray(straight[::-1, :, [2, 1, 0, 3]])  # a PDF draws the first row at y = 1
        canvas.beginForm(name, 0, 0, 1, 1)
        canvas.drawImage(ImageReader(upside_down), 0, 0, 1, 1, mask="auto")
        canvas.endForm()
    for frame in stamps.frames:
        canvas.saveState()
        canvas.transform(*frame.T.ravel().tolist())
        canvas.doForm(name)
        canvas.restoreState()


def _write(canvas: Canvas, tag: Tag) -> None:
    _fill(canvas, [tag.outline], tag.colour)
    canvas.saveState()
    canvas.transform(1, 0, 0, -1, tag.left + tag.width / 2, tag.top + tag.height / 2)
    canvas.setFillGray(1)
    size = tag.height * Tag.TYPE_SIZE
    put(canvas, tag.notice.text, 0, -0.35 * size, size, anchor=0.5)
    canvas.restoreState()
