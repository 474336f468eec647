"""Parses the options' values as they are typed, for `values` to check. Each raises ValueError with what to type."""

import re

from akari_lens.asking import values
from akari_lens.languages import _
from solver.board import Cell


def setting(text: str) -> tuple[Cell, str]:
    """Typed cells count from 1."""
    typed = re.fullmatch(r"\s*([0-9]{1,4})\s*,\s*([0-9]{1,4})\s*=(.*)", text, re.DOTALL)
    if not typed:
        raise ValueError(_(values.SETTING_ADVICE))
    cell = (int(typed[1]) - 1, int(typed[2]) - 1)
    return cell, values.symbol(typed[3])


def size(text: str) -> tuple[int, int]:
    typed = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not typed:
        raise ValueError(_(values.SIZE_ADVICE))
    return values.size(typed.groups())


def corners(text: str) -> tuple[float, ...]:
    return values.corners(re.split(r"[\s,;]+", text.strip()))
