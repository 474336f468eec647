"""Prints new puzzles, as `read` would print them."""

from akari_lens.languages import _
from akari_lens.terminal import console
from solver import BoardError
from solver.formats import WRITERS, TextFormat
from solver.making import about_repeats, new_puzzles
from solver.turns import Symmetry
from solver.tutor import Grade
from vision.errors import UsageError


def print_new_puzzles(
    size: tuple[int, int], level: Grade, symmetry: Symmetry, count: int, seed: int | None, form: TextFormat
) -> None:
    made = []
    try:
        for board in new_puzzles(size, level, symmetry, count, seed):
            made.append(board)
            text = WRITERS[form](board)
            title = _("Board {number} of {count}").format(number=len(made), count=count)
            console.write(f"{title}\n{text}\n" if count > 1 and form == "text" else text)
    except BoardError as error:
        raise UsageError(str(error)) from None
    repeats = about_repeats(made)
    if repeats:
        console.warn(f"{repeats}.")
