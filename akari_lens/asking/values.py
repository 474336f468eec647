"""Checks the options' values, whether typed or given in Python. Each raises ValueError with what to give."""

import math
from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral
from typing import Any

from akari_lens.languages import N_, _
from solver.board import BLOCK, Cell, check_size

SETTING_ADVICE = N_("give ROW,COL=VALUE, such as 3,5=2, where VALUE is one of . # 0 1 2 3 4 * +")
SIZE_ADVICE = N_("give ROWSxCOLS, such as 10x18")
FURTHEST_CORNER = 1_000_000  # pixels
SETTABLE = {symbol: symbol for symbol in ".#01234*+"} | dict.fromkeys("XxBb", BLOCK)


def setting(cell: object, value: object) -> tuple[Cell, str]:
    """The cell counts from 0."""
    if not isinstance(cell, tuple) or len(cell) != 2 or not all(_is_whole(index) and index >= 0 for index in cell):
        raise ValueError(_("{cell!r} is no cell to set; give (row, column), counted from 0").format(cell=cell))
    return (int(cell[0]), int(cell[1])), symbol(value)


def symbol(value: object) -> str:
    """What a cell is set to. A clue may be given as a number."""
    text = str(value).strip()
    if text not in SETTABLE:
        raise ValueError(_(SETTING_ADVICE))
    return SETTABLE[text]


def size(sides: object) -> tuple[int, int]:
    try:
        rows, columns = map(whole_number, _flattened(sides))
    except ValueError:
        raise ValueError(_(SIZE_ADVICE)) from None
    check_size(rows, columns)
    return rows, columns


def corners(points: object) -> tuple[float, ...]:
    """Of eight numbers, or four pairs."""
    numbers = tuple(map(_number, _flattened(points)))
    if len(numbers) != 8 or not all(abs(number) < FURTHEST_CORNER for number in numbers):
        raise ValueError(_("give eight numbers, X,Y for each of the grid's four corners, in the picture's pixels"))
    return numbers


def seconds(value: object) -> float:
    number = _number(value)
    if not 0 < number < math.inf:
        raise ValueError(_("give a number of seconds above 0"))
    return number


def whole_number(value: Any) -> int:
    if isinstance(value, str) or _is_whole(value):
        with suppress(ValueError):
            return int(value)
    raise ValueError(_("{text!r} is not a whole number").format(text=value))


def _is_whole(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def _number(value: Any) -> float:
    """NaN for what is none, since that lies in no range."""
    with suppress(TypeError, ValueError, OverflowError):
        return math.nan if isinstance(value, bool) else float(value)
    return math.nan


def _flattened(value: object) -> list[object]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return [value]
    return [item for part in value for item in _flattened(part)]
