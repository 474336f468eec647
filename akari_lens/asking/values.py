"""Parses the options' values, whether typed or given in Python. Each raises ValueError with what to give."""

import math
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from numbers import Integral
from pathlib import Path
from typing import Any

from akari_lens.languages import N_, _
from solver.board import BLOCK, Cell, check_size
from vision.errors import UsageError

SETTING_ADVICE = N_("give ROW,COL=VALUE, such as 3,5=2, where VALUE is one of . # 0 1 2 3 4 * +")
FURTHEST_CORNER = 1_000_000  # pixels
LARGEST_COUNT = 1_000_000
SETTABLE = {symbol: symbol for symbol in ".#01234*+"} | dict.fromkeys("XxBb", BLOCK)


def setting(given: Any) -> tuple[Cell, str]:
    """Of "ROW,COL=VALUE", which counts from 1, or of ((row, column), value), which counts from 0."""
    match given:
        case str() if typed := re.fullmatch(r"\s*([0-9]{1,4})\s*,\s*([0-9]{1,4})\s*=(.*)", given, re.DOTALL):
            return (int(typed[1]) - 1, int(typed[2]) - 1), _symbol(typed[3])
        case ((row, column), value) if all(_is_whole(index) and index >= 0 for index in (row, column)):
            return (int(row), int(column)), _symbol(value)
        case (cell, _value):
            raise ValueError(_("{cell!r} is no cell to set; give (row, column), counted from 0").format(cell=cell))
    raise ValueError(_(SETTING_ADVICE))


def _symbol(value: object) -> str:
    """What a cell is set to. A clue may be given as a number."""
    text = str(value).strip()
    if text not in SETTABLE:
        raise ValueError(_(SETTING_ADVICE))
    return SETTABLE[text]


def size(given: object) -> tuple[int, int]:
    """Of "ROWSxCOLS", or a pair."""
    try:
        rows, columns = map(whole_number, re.split("[xX×]", given) if isinstance(given, str) else _flattened(given))
    except ValueError:
        raise ValueError(_("give ROWSxCOLS, such as 10x18")) from None
    check_size(rows, columns)
    return rows, columns


def corners(given: object) -> tuple[float, ...]:
    """Of eight numbers, as text or not, or four pairs."""
    numbers = tuple(map(_number, re.split(r"[\s,;]+", given.strip()) if isinstance(given, str) else _flattened(given)))
    if len(numbers) != 8 or not all(abs(number) < FURTHEST_CORNER for number in numbers):
        raise ValueError(_("give eight numbers, X,Y for each of the grid's four corners, in the picture's pixels"))
    return numbers


def as_path(name: object) -> Path:
    """Of something to write."""
    if not isinstance(name, str | os.PathLike):
        raise UsageError(_("a {kind} is no place to write to; give a path").format(kind=type(name).__name__))
    return Path(name)


def seconds(value: object) -> float:
    number = _number(value)
    if not 0 < number < math.inf:
        raise ValueError(_("give a number of seconds above 0"))
    return number


def from_one(value: object) -> int:
    number = whole_number(value)
    if not 1 <= number <= LARGEST_COUNT:
        raise ValueError(_("give a whole number from 1 to {most}").format(most=LARGEST_COUNT))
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
