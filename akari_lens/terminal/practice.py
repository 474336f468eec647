"""Prints new puzzles, as `read` would print them."""

from random import Random

from akari_lens.terminal import console
from solver import BoardError
from solver.formats import WRITERS
from solver.language import _
from solver.making import new_puzzle
from vision.errors import UsageError


def print_new_puzzles(size: tuple[int, int], level: str, count: int, seed: int | None, form: str) -> None:
    rng = Random(seed)
    for number in range(1, count + 1):
        try:
            text = WRITERS[form](new_puzzle(rng, *size, level))
        except BoardError as error:
            raise UsageError(str(error)) from None
        title = _("Board {number} of {count}").format(number=number, count=count)
        console.write(f"{title}\n{text}\n" if count > 1 and form == "text" else text)
