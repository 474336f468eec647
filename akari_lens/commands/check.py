"""`check`: which of the player's marks are wrong."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from akari_lens.commands.answer import Answer, Command, flagged
from akari_lens.commands.judging import judged
from akari_lens.commands.mending import Mendable, mended
from akari_lens.languages import N_, _, ngettext
from solver.board import Cell
from solver.tutor.doubts import blocked, lit_cells, opened
from solver.tutor.wording import MOST_NAMED, named
from vision.drawing.figures import Coordinates, Figure, Notice, Symbols, Tone
from vision.trust.found import PLAYABLE, Found

# What a playable board can come to. Any other board's outcome is its status.
OUTCOMES = {
    "complete": N_("complete"),
    "mistakes": N_("with mistakes"),
    "unfinished": N_("unfinished"),
    "not-started": N_("not started"),
    "unsure-marks": N_("unclear marks"),
}
TONES: dict[str, Tone] = {"complete": "good", "mistakes": "bad", "unfinished": "neutral", "not-started": "neutral"}


@dataclass(frozen=True, repr=False)
class Progress(Answer):
    """How far the player has come."""

    dark: int | None = None  # cells, when the marks are right and no doubtful cell could change the count
    dark_cells: list[Cell] = field(default_factory=list)  # whatever the doubtful cells are
    maybe_dark: list[Cell] = field(default_factory=list)  # the others, which depend on those

    @property
    def complete(self) -> bool:
        return self.dark == 0

    @property
    def says_where(self) -> bool:
        """Whether the summary names the dark cells."""
        return 0 < len(self.dark_cells) <= MOST_NAMED and bool(self.believed.lamps) and not self.may_be_less_dark

    @property
    def unsure_marks(self) -> list[Cell]:
        """Those that were left out."""
        return sorted((self.board.lamps | self.board.crosses) - self.believed.lamps - self.believed.crosses)

    @property
    def unread_cells(self) -> list[Cell]:
        """Cells that were read as empty, but not surely, where a lamp would change the verdict."""
        empty = set(self.doubtful_marks) - self.board.lamps - self.board.crosses
        return sorted(empty if self.complete else empty.intersection(self.dark_cells + self.maybe_dark))

    @property
    def trusted_marks(self) -> list[Cell]:
        """Those of a complete board that were not read surely, but are right as they were read."""
        marks = self.believed.lamps | self.believed.crosses
        return sorted(marks.intersection(self.doubtful_marks)) if self.complete else []

    @property
    def has_caveat(self) -> bool:
        """Whether the summary names a cell that was not read surely."""
        return bool(self.unsure_marks or self.unread_cells or self.trusted_marks)

    @property
    def surely_dark(self) -> set[Cell]:
        """The dark cells that no misread lamp could be lighting."""
        suspects = self.unread_cells + self.unsure_marks
        return set(self.dark_cells).difference(suspects, *map(opened(self.board, self.doubtful).seen_from, suspects))

    @property
    def most_dark(self) -> int:
        return len(self.dark_cells) + len(self.maybe_dark)

    @property
    def may_be_less_dark(self) -> bool:
        return len(self.surely_dark) < self.most_dark

    @property
    def may_be_complete(self) -> bool:
        return bool(self.dark_cells) and not self.surely_dark

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"complete": self.complete, "dark": self.dark}


@dataclass(frozen=True, repr=False)
class Checked(Progress, Mendable):
    @property
    def exit_code(self) -> int:
        return int(self.status != "solved" or bool(self.mistakes))

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {"mistakes": self.mistakes_json(), "dark_cells": self.dark_cells}

    @property
    def outcome(self) -> str:
        if self.status not in PLAYABLE:
            return self.status
        if self.mistakes:
            return "mistakes"
        if self.complete:
            return "complete"
        if self.unsure_marks or self.may_be_complete:
            return "unsure-marks"
        return "unfinished" if self.board.lamps or self.board.crosses or self.unread_cells else "not-started"

    @property
    def verdict(self) -> str:
        return f"{self._standing} ({self.heading})" if self.status == "multiple" else self._standing

    @property
    def _standing(self) -> str:
        if self.outcome == "mistakes":
            return ngettext("{count} mistake", "{count} mistakes", len(self.mistakes)).format(count=len(self.mistakes))
        if self.outcome == "complete" and self._possible_mistakes:
            count = len(self._possible_mistakes)
            caveat = ngettext("complete but for {count} unclear mark", "complete but for {count} unclear marks", count)
            return caveat.format(count=count)
        if self.outcome == "unfinished" and self.may_be_less_dark:
            return _("{least} to {most} cells dark").format(least=len(self.surely_dark), most=self.most_dark)
        if self.outcome == "unfinished":
            return ngettext("{count} cell dark", "{count} cells dark", len(self.dark_cells)).format(count=self.dark)
        return _(OUTCOMES[self.outcome]) if self.outcome in OUTCOMES else self.heading

    @property
    def _possible_mistakes(self) -> list[Cell]:
        """On a complete board, each would be a mistake, if it is really there."""
        return self.unsure_marks + self.unread_cells

    @property
    def focus(self) -> set[Cell]:
        """The dark cells, once they are few enough to be overlooked."""
        is_few = len(self.dark_cells) <= max(MOST_NAMED, len(self.board.open_cells()) // 4)
        return self.surely_dark if is_few and self.believed.lamps else set()

    def sentences(self, has_picture: bool) -> Iterator[str]:
        yield from super().sentences(has_picture)
        if has_picture and self.focus:
            yield _("Moon: a cell that is still dark.")

    def own_figures(self) -> list[Figure]:
        """Rows and columns are numbered only if some cell is named."""
        names_cells = self.alerts or self.focus or self.has_caveat or self.mends
        dark = Symbols("dark", self.focus.difference(self.doubtful_marks))  # a doubtful mark stays in sight
        return [*self.shading, *flagged(self.mistakes), dark, *([Coordinates()] if names_cells else [])]

    @property
    def stamp(self) -> Notice:
        text = _("Puzzle {number}: {verdict}") if self.known else _("Board {number}: {verdict}")
        number = self.known or self.found.number
        so_far = _("no mistakes so far, {verdict}") if self.outcome == "unfinished" else "{verdict}"
        verdict = so_far.format(verdict=self.verdict)
        return Notice(text.format(number=number, verdict=verdict), str(number), self._tone)

    @property
    def _tone(self) -> Tone:
        if self.style == "plain":
            return "plain"
        return "unsure" if self.complete and self._possible_mistakes else TONES.get(self.outcome, "unsure")


@dataclass(frozen=True)
class Check(Command[Checked]):
    name = "check"
    tag = "check"

    def _answer(self, found: Found, timeout: float) -> Checked:
        deadline = time.monotonic() + timeout
        checked = progress(Checked, found, deadline)
        # Whoever checks a puzzle that has no marks is its setter.
        is_draft = checked.status == "multiple" and checked.outcome == "not-started"
        return mended(checked, timeout, deadline) if is_draft else checked


P = TypeVar("P", bound=Progress)


def progress(answer_type: type[P], found: Found, deadline: float) -> P:
    answer = judged(answer_type, found, deadline)
    if answer.status not in PLAYABLE:
        return answer
    if not answer.mistakes:
        dark, maybe = _dark_cells(answer)
        answer = replace(answer, dark=None if maybe else len(dark), dark_cells=sorted(dark), maybe_dark=sorted(maybe))
    return replace(answer, summary=summary_of(answer, answer.says_where))


def _dark_cells(answer: Progress) -> tuple[set[Cell], set[Cell]]:
    """Those that are dark whatever the doubtful cells are, and those that may be."""
    board = answer.believed
    lamps = set(answer.found.lamps) if answer.status == "solved" else set()
    if lamps and lamps == board.lamps:
        return set(), set()
    doubtful = set(answer.doubtful) - lamps  # the lamps are sure, so their cells are open
    wide = opened(board, doubtful)
    closed = blocked(board, doubtful)
    dark = (set(closed.open_cells()) - lit_cells(wide)) | (lamps - board.lamps)
    return dark, set(wide.open_cells()) - lit_cells(closed, doubtful) - dark


def summary_of(answer: Progress, says_where: bool) -> str:
    wrong = len(answer.mistakes)
    dark = len(answer.dark_cells)
    unsure = answer.unsure_marks
    if wrong:
        sentences = [ngettext("{count} thing is wrong.", "{count} things are wrong.", wrong).format(count=wrong)]
    elif answer.may_be_complete:
        sentences = [_("Unclear: the puzzle may be finished.")]
    elif answer.may_be_less_dark:
        so_far = _("Right so far: {least} to {most} cells are still dark.")
        sentences = [so_far.format(least=len(answer.surely_dark), most=answer.most_dark)]
    elif dark:
        so_far = ngettext(
            "Right so far: {count} cell is still dark.", "Right so far: {count} cells are still dark.", dark
        )
        sentences = [so_far.format(count=dark)]
    else:
        sentences = [_("Complete: the puzzle is solved.")]
    if says_where:
        where = ngettext("It is at {cells}.", "They are at {cells}.", dark)
        sentences.append(where.format(cells=named(answer.dark_cells)))
    if answer.trusted_marks:
        caveat = _("That rests on what was read at {cells}, which is not sure.")
        sentences.append(caveat.format(cells=named(answer.trusted_marks)))
    if unsure:
        left_out = ngettext(
            "The mark at {cells} could not be read surely, and was left out.",
            "The marks at {cells} could not be read surely, and were left out.",
            len(unsure),
        )
        sentences.append(left_out.format(cells=named(unsure)))
    if answer.unread_cells:
        unread = _("There may be a mark at {cells} that could not be read.")
        sentences.append(unread.format(cells=named(answer.unread_cells)))
    return " ".join(sentences)
