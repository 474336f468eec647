"""Writes answers onto their pictures, and those to disk."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np

from vision.answer import Answer
from vision.drawing.overlay import overlay
from vision.drawing.raster import paint
from vision.drawing.strokes import Stroke
from vision.errors import UnwritableError, UsageError
from vision.files import atomic, save
from vision.files.load import open_document
from vision.files.page import Page
from vision.jobs.job import Outcome
from vision.jobs.outputs import FORMATS, Destination
from vision.lattice import Lattice
from vision.pipeline import PageResult


@contextmanager
def answer_file(destination: Destination, outcome: Outcome, has_pages: bool = False) -> Iterator[tuple[BinaryIO, str]]:
    """The file to fill, and its format."""
    path = destination.path_for_pages if has_pages else destination.path
    with atomic.writing(
        path, destination.origin, lambda kept: outcome.warnings.append(f"{path} was there already, and is now {kept}")
    ) as file:
        yield file, FORMATS[path.suffix.lower()]
    outcome.output = path


def encode_answers(
    file: BinaryIO, wanted: str, answers: list[Answer], source: Path | bytes, kind: str, only_page: Page | None
) -> None:
    """Pages are decoded again, one at a time, unless there is just one."""
    by_page = {number: list(group) for number, group in groupby(answers, lambda given: given.found.page)}
    pages = iter([only_page]) if only_page else _pages(source)
    if wanted == kind == "PDF":
        from vision.drawing.vector import write_over

        with io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as original:
            write_over(file, original, ((number or 1, _strokes(group)) for number, group in by_page.items()))
    elif wanted == "TIFF":
        save.write_tiff(file, (drawn(page, by_page.get(page.number, [])) for page in pages))
    elif len(by_page) > 1:
        raise UsageError(f"{len(by_page)} pages have boards, and a {wanted} holds one; leave out -o, or pick a --board")
    else:
        _encode_page(file, wanted, next(page for page in pages if page.number in by_page), answers)


def write_typed(destination: Destination, outcome: Outcome) -> None:
    with answer_file(destination, outcome) as (file, wanted):
        _encode_page(file, wanted, *typed_page(outcome.answers))


def typed_page(answers: list[Answer]) -> tuple[Page, list[Answer]]:
    """Clean boards one above the other, and the answers with their places on them."""
    from vision.drawing.clean import clean_boards

    pixels, lattices = clean_boards([given.found.board for given in answers])
    return Page(pixels), [_placed(given, lattice) for given, lattice in zip(answers, lattices, strict=True)]


def drawn(page: Page, answers: list[Answer]) -> Page:
    """Paints on the page itself, unless it needs a margin added for the row and column numbers."""
    numbered = [lattice for given, lattice in _located(answers) if given.command in ("hint", "check")]
    if margin := max((_room_for_numbers(page, lattice) for lattice in numbered), default=0):
        pixels = cv2.copyMakeBorder(
            page.pixels, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=(255, 255, 255)
        )
        page = replace(page, pixels=pixels)
        answers = [_placed(given, Lattice(lattice.nodes + margin)) for given, lattice in _located(answers)]
    paint(page.pixels, _strokes(answers))
    return page


def _room_for_numbers(page: Page, lattice: Lattice) -> int:
    """The pixels by which they would overhang the picture."""
    centres = lattice.widened(1).centres
    middles = np.concatenate([centres[0, 1:-1], centres[1:-1, 0]])
    overhang = max(-middles.min(), (middles - page.pixels.shape[1::-1]).max()) + 0.3 * lattice.pitch
    return math.ceil(overhang + 0.2 * lattice.pitch) if overhang > 0 else 0


def write_debug(folder: Path, page: Page, result: PageResult) -> None:
    from vision.drawing.debug import stages

    for name, pixels in stages(result):
        path = folder / f"{f'page-{page.number}-' if page.number else ''}{name}.png"
        if not atomic.is_free(path):
            raise UnwritableError(f"{path} is already there; give --debug an empty folder")
        with atomic.writing(path, remedy="give --debug another folder") as file:
            save.write_picture(file, "PNG", Page(pixels))


def _encode_page(file: BinaryIO, wanted: str, page: Page, answers: list[Answer]) -> None:
    if wanted != "GIF" or all(len(given.steps) < 2 for given in answers):
        return save.write_picture(file, wanted, drawn(page, answers))
    if len(answers) > 1:
        raise UsageError("an animation shows one board; pick it with --board")
    from vision.drawing.walkthrough import write_walkthrough

    write_walkthrough(file, page.pixels, _located(answers)[0][1], answers[0])


def _pages(source: Path | bytes) -> Iterator[Page]:
    with open_document(source) as document:
        yield from document.pages


def _located(answers: list[Answer]) -> list[tuple[Answer, Lattice]]:
    return [(given, given.found.lattice) for given in answers if given.found.lattice]


def _placed(given: Answer, lattice: Lattice) -> Answer:
    return replace(given, found=replace(given.found, lattice=lattice))


def _strokes(answers: list[Answer]) -> list[Stroke]:
    return [stroke for given, lattice in _located(answers) for stroke in overlay(given, lattice)]
