"""What to draw on a board, in terms of its cells. This needs no picture, and no imaging library."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal

from solver.board import Board, Cell

Style = Literal["glow", "plain"]
Paper = Literal["a4", "letter"]

Tone = Literal["good", "bad", "unsure", "neutral", "plain"]


@dataclass(frozen=True)
class Symbols:
    sprite: str  # a name from `sprites.SYMBOLS`, "label TEXT" or "question NUMBER"
    cells: Collection[Cell]
    size: float = 1  # cells


@dataclass(frozen=True)
class Light:
    """A thin ray from each lamp along all that it lights, as players draw them."""

    board: Board
    lamps: Collection[Cell]
    is_plain: bool = False


@dataclass(frozen=True)
class SupposedLight:
    """The beams of the lamps that a what-if supposes."""

    board: Board
    lamps: Collection[Cell]
    is_plain: bool = False


@dataclass(frozen=True)
class Lines:
    """A beam along each run of cells."""

    runs: list[list[Cell]]
    is_plain: bool = False


@dataclass(frozen=True)
class Shade:
    """A tint over some cells."""

    cells: Collection[Cell]
    is_plain: bool = False


@dataclass(frozen=True)
class Coordinates:
    """Row numbers down one side, and column numbers along another."""

    may_add_margin: bool = True  # to a picture that has no room for them
    on_right: bool = False
    below: bool = False


Figure = Symbols | Light | SupposedLight | Lines | Shade | Coordinates


@dataclass(frozen=True)
class Slide:
    """One step of a walk-through. Its board always has coordinates."""

    title: str
    lines: list[str]
    settled: list[Figure]  # what the step before it has left, which stays from here on
    passing: list[Figure]  # what only this step shows


@dataclass(frozen=True)
class Notice:
    """A few words to stamp beside a board, or sentences to write under its picture."""

    text: str
    short: str  # for where there is no room: enough to find the text by
    tone: Tone
    is_caption: bool = False  # its text has a line for each sentence


def styled(figures: list[Figure], style: Style) -> list[Figure]:
    """The plain style has no colour and no glow, for copying into the book and for a black-and-white printer."""
    return list(map(_plain, figures)) if style == "plain" else figures


def _plain(figure: Figure) -> Figure:
    if isinstance(figure, Symbols):
        return figure if figure.sprite.startswith("label") else replace(figure, sprite=f"plain-{figure.sprite}")
    return replace(figure, may_add_margin=True) if isinstance(figure, Coordinates) else replace(figure, is_plain=True)
