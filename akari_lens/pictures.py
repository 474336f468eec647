"""Draws answers onto their pictures, and encodes those."""

import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np

from akari_lens.commands.answer import Answer
from akari_lens.inputs import Input
from vision.drawing.figures import Coordinates
from vision.drawing.placing import placed
from vision.drawing.raster import paint
from vision.drawing.strokes import Stroke
from vision.errors import UnwritableError, UsageError
from vision.files import atomic, limits
from vision.files.load import open_document
from vision.files.page import Page
from vision.grids.lattice import Lattice
from vision.pipeline import PageResult


def encode(file: BinaryIO, wanted: str, given: Input, answers: Sequence[Answer], only_page: Page | None) -> None:
    """Write the input, with the answers on it, in the wanted format."""
    from vision.files import save

    numbers = list(dict.fromkeys(answer.page for answer in answers))
    if wanted == given.format == "PDF":
        _encode_pdf(file, given, {number or 1: _on_page(answers, number) for number in numbers})
    elif wanted == "TIFF" and given.format:
        save.write_tiff(file, (_drawn(page, _on_page(answers, page.number)) for page in _pages(given, only_page)))
    elif len(numbers) > 1:
        raise UsageError(f"{len(numbers)} pages have boards, and a {wanted} holds one; leave out -o, or pick a --board")
    elif wanted == "GIF" and any(answer.captions() for answer in answers):
        _animate(file, *_in_proportion(*_page_with(given, answers, only_page, None)))
    else:
        save.write_picture(file, wanted, drawn_page(given, answers, only_page))


def drawn_page(given: Input, answers: Sequence[Answer], only_page: Page | None, number: int | None = None) -> Page:
    """The page of this number, or the first that has a board."""
    return _drawn(*_page_with(given, answers, only_page, number))


def typed_page(answers: Sequence[Answer]) -> tuple[Page, list[Answer]]:
    """Clean boards one above the other, and the answers with their places on them."""
    from vision.drawing.clean import clean_boards

    pixels, lattices = clean_boards([answer.board for answer in answers])
    return Page(pixels), [_moved(answer, lattice) for answer, lattice in zip(answers, lattices, strict=True)]


def write_debug(folder: Path, result: PageResult) -> None:
    from vision.drawing.debug import stages
    from vision.files import save

    prefix = f"page-{result.page.number}-" if result.page.number else ""
    for name, pixels in stages(result.pyramid, result.heatmaps, result.grids, result.boards):
        path = folder / f"{prefix}{name}.png"
        if not atomic.is_free(path):
            raise UnwritableError(f"{path} is already there; give --debug an empty folder")
        with atomic.writing(path, remedy="give --debug another folder") as output:
            save.write_picture(output.file, "PNG", Page(pixels))


def _page_with(
    given: Input, answers: Sequence[Answer], only_page: Page | None, number: int | None
) -> tuple[Page, list[Answer]]:
    number = (answers[0].page or 1) if number is None else number
    if number == 1 and not given.format:
        return typed_page(answers)
    if number == 1 and only_page:
        return only_page, list(answers)
    if not given.format:
        raise UsageError(f"there is no page {number}; text is drawn on one")
    with open_document(given.source) as document:
        page = document.numbered(number)
    return page, _on_page(answers, page.number)


def _pages(given: Input, only_page: Page | None) -> Iterator[Page]:
    """They are decoded again, one at a time, unless there is just one."""
    if only_page:
        yield only_page
        return
    with open_document(given.source) as document:
        yield from document.pages


def _drawn(page: Page, answers: list[Answer]) -> Page:
    """Paints on the page itself, unless a margin is added because the row and column numbers need one."""
    page, answers = _in_proportion(page, answers)
    numbered = [lattice for answer, lattice in _located(answers) if Coordinates() in answer.figures()]
    margin = max((_room_for_numbers(page, lattice) for lattice in numbered), default=0)
    pixels = np.pad(page.pixels, [(margin, margin)] * 2 + [(0, 0)], constant_values=255) if margin else page.pixels
    paint(pixels, _strokes([_moved(answer, Lattice(lattice.nodes + margin)) for answer, lattice in _located(answers)]))
    return replace(page, pixels=pixels)


def _in_proportion(page: Page, answers: list[Answer]) -> tuple[Page, list[Answer]]:
    """Stretched until its pixels are square, since few viewers would do that for the answer."""
    if page.pixel_aspect == 1:
        return page, answers
    size = np.array(page.pixels.shape[1::-1])
    wanted = size * np.maximum((1 / page.pixel_aspect, page.pixel_aspect), 1)
    wanted *= min(1, limits.MAX_PICTURE_SIDE / wanted.max(), math.sqrt(limits.MAX_PIXELS / wanted.prod()))
    pixels = cv2.resize(page.pixels, (round(wanted[0]), round(wanted[1])))
    moved = [_moved(answer, Lattice(lattice.nodes * wanted / size)) for answer, lattice in _located(answers)]
    return replace(page, pixels=pixels, pixel_aspect=1), moved


def _room_for_numbers(page: Page, lattice: Lattice) -> int:
    """The pixels by which they would overhang the picture."""
    centres = lattice.widened(1).centres
    middles = np.concatenate([centres[0, 1:-1], centres[1:-1, 0]])
    overhang = max(-middles.min(), (middles - page.pixels.shape[1::-1]).max()) + 0.3 * lattice.pitch
    return math.ceil(overhang + 0.2 * lattice.pitch) if overhang > 0 else 0


def _encode_pdf(file: BinaryIO, given: Input, by_page: dict[int, list[Answer]]) -> None:
    from vision.drawing.vector import write_over

    source = given.source
    assert isinstance(source, Path | bytes)
    with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as original:
        write_over(file, original, ((number, _strokes(answers)) for number, answers in by_page.items()))


def _animate(file: BinaryIO, page: Page, answers: list[Answer]) -> None:
    from vision.drawing.walkthrough import write_walkthrough

    if len(answers) > 1:
        raise UsageError("an animation shows one board; pick it with --board")
    ((answer, lattice),) = _located(answers)
    captions = answer.captions()
    write_walkthrough(file, page.pixels, lattice, captions, map(answer.frame, range(len(captions))))


def _on_page(answers: Sequence[Answer], number: int | None) -> list[Answer]:
    return [answer for answer in answers if answer.page == number]


def _located(answers: list[Answer]) -> list[tuple[Answer, Lattice]]:
    return [(answer, answer.found.lattice) for answer in answers if answer.found.lattice]


def _moved(answer: Answer, lattice: Lattice) -> Answer:
    return replace(answer, found=replace(answer.found, lattice=lattice))


def _strokes(answers: list[Answer]) -> list[Stroke]:
    return [stroke for answer, lattice in _located(answers) for stroke in placed(answer.figures(), lattice)]
