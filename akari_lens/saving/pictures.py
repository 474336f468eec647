"""Draws answers onto their pictures, and encodes those."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from akari_lens.asking.inputs import Input
from akari_lens.commands.answer import Answer
from akari_lens.languages import _
from vision.drawing.overlay import Drawing, overlay
from vision.drawing.raster import overlaid
from vision.errors import UsageError
from vision.files.load import open_document
from vision.files.page import Page
from vision.files.proportions import with_square_pixels
from vision.grids.lattice import Lattice


def encode(
    file: BinaryIO, wanted: str, given: Input, answers: Sequence[Answer], only_page: Page | None, is_named: bool = False
) -> None:
    """Write the input, with the answers on it, in the wanted format. `is_named` if the user chose the file."""
    numbers = list(dict.fromkeys(answer.page for answer in answers))
    is_walk = any(answer.is_walk for answer in answers)
    # The answer to a PDF stays that PDF, unless a whole walk-through is asked for by name.
    is_lesson = is_walk and is_named and (given.format != "PDF" or any(answer.is_whole_walk for answer in answers))
    if wanted == "PDF" and (not given.format or is_lesson):
        _print(file, given, answers, is_walk)
    elif wanted in ("PDF", "TIFF") and given.format and answers[0].crop:
        from vision.files.save import write_pdf, write_tiff

        pages = (_page_with(given, answers, only_page, number or 1) for number in numbers)
        boards = (_drawn(page, [answer]) for page, on_page in pages for answer in on_page)
        (write_pdf if wanted == "PDF" else write_tiff)(file, boards)
    elif wanted == given.format == "PDF":
        _encode_pdf(file, given, {number or 1: _drawings(_on_page(answers, number)) for number in numbers})
    elif wanted == "TIFF" and given.format:
        from vision.files.save import write_tiff  # not above, since the app writes PDFs with no Pillow

        write_tiff(file, (_drawn(page, _on_page(answers, page.number)) for page in _pages(given, only_page)))
    elif len(numbers) > 1:
        sentence = _("{count} pages have boards, and a {format} holds one; pick a board")
        raise UsageError(sentence.format(count=len(numbers), format=wanted))
    elif wanted == "GIF" and is_walk:
        _animate(file, *_in_proportion(*_page_with(given, answers, only_page, None)))
    else:
        from vision.files.save import write_picture

        write_picture(file, wanted, drawn_page(given, answers, only_page))


def drawn_page(given: Input, answers: Sequence[Answer], only_page: Page | None, number: int | None = None) -> Page:
    """The page of this number, or the first that has a board."""
    return _drawn(*_page_with(given, answers, only_page, number))


def _typed_page(answers: Sequence[Answer]) -> tuple[Page, list[Answer]]:
    """Clean boards one above the other, and the answers with their places on them."""
    from vision.drawing.clean import clean_boards

    pixels, lattices = clean_boards([answer.board for answer in answers], answers[0].style)
    return Page(pixels), [_moved(answer, lattice) for answer, lattice in zip(answers, lattices, strict=True)]


def _page_with(
    given: Input, answers: Sequence[Answer], only_page: Page | None, number: int | None
) -> tuple[Page, list[Answer]]:
    number = (answers[0].page or 1) if number is None else number
    if number == 1 and not given.format:
        return _typed_page(answers)
    if number == 1 and only_page:
        return only_page, list(answers)
    if not given.format:
        raise UsageError(_("there is no page {number}; text is drawn on one").format(number=number))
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
    given.check_unchanged()


def _drawn(page: Page, answers: list[Answer]) -> Page:
    """Paints on the page itself, unless it is cropped or a margin has to be added."""
    page, answers = (_cropped if answers and answers[0].crop else _in_proportion)(page, answers)
    return replace(page, pixels=overlaid(page.pixels, overlay(_drawings(answers), lambda: page.pixels)))


def _cropped(page: Page, answers: list[Answer]) -> tuple[Page, list[Answer]]:
    from vision.drawing.cropping import cropped

    pixels, lattices = cropped(page.pixels, [lattice for _answer, lattice in _located(answers)])
    return replace(page, pixels=pixels), list(map(_moved, answers, lattices))


def _in_proportion(page: Page, answers: list[Answer]) -> tuple[Page, list[Answer]]:
    """Stretched until its pixels are square, since few viewers would do that for the answer."""
    if page.pixel_aspect == 1:
        return page, answers
    page, scale = with_square_pixels(page)
    return page, [_moved(answer, Lattice((lattice.nodes + 0.5) * scale - 0.5)) for answer, lattice in _located(answers)]


def _print(file: BinaryIO, given: Input, answers: Sequence[Answer], is_walk: bool) -> None:
    from akari_lens.saving.printouts import print_answers, print_lessons

    (print_lessons if is_walk else print_answers)(file, given.file_name or "Akari", answers)


def _encode_pdf(file: BinaryIO, given: Input, by_page: dict[int, list[Drawing]]) -> None:
    from vision.drawing.vector import write_over

    source = given.source
    assert isinstance(source, Path | bytes)
    with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as original:
        write_over(file, original, by_page)
    given.check_unchanged()


def _animate(file: BinaryIO, page: Page, answers: list[Answer]) -> None:
    from vision.drawing.animation import write_animation

    if len(answers) > 1:
        raise UsageError(_("an animation shows one board"))
    ((answer, lattice),) = _located(answers)
    write_animation(file, page.pixels, lattice, answer.standing_figures(), list(answer.slides()))


def _on_page(answers: Sequence[Answer], number: int | None) -> list[Answer]:
    return [answer for answer in answers if answer.page == number]


def _located(answers: list[Answer]) -> list[tuple[Answer, Lattice]]:
    return [(answer, answer.found.lattice) for answer in answers if answer.found.lattice]


def _moved(answer: Answer, lattice: Lattice) -> Answer:
    return replace(answer, found=replace(answer.found, lattice=lattice))


def _drawings(answers: list[Answer]) -> list[Drawing]:
    return [Drawing(lattice, answer.figures(), answer.stamp) for answer, lattice in _located(answers)]
