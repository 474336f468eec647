"""Reads the options' values. Each raises ValueError with what to type."""

import re

from solver.board import Cell, check_size
from solver.language import _


def setting(text: str) -> tuple[Cell, str]:
    typed = re.fullmatch(r"\s*([0-9]{1,4})\s*,\s*([0-9]{1,4})\s*=\s*([.#0-4*+XxBb])\s*", text)
    if not typed:
        raise ValueError(_("give ROW,COL=VALUE, such as 3,5=2, where VALUE is one of . # 0 1 2 3 4 * +"))
    return (int(typed[1]) - 1, int(typed[2]) - 1), "#" if typed[3].isalpha() else typed[3]


def size(text: str) -> tuple[int, int]:
    typed = re.fullmatch(r"\s*([0-9]{1,9})\s*[xX×]\s*([0-9]{1,9})\s*", text)
    if not typed:
        raise ValueError(_("give ROWSxCOLS, such as 10x18"))
    rows, columns = int(typed[1]), int(typed[2])
    check_size(rows, columns)
    return rows, columns


def corners(text: str) -> tuple[float, ...]:
    numbers = re.split(r"[\s,;]+", text.strip())
    if len(numbers) != 8 or not all(re.fullmatch(r"-?[0-9]{1,6}(\.[0-9]*)?", number) for number in numbers):
        raise ValueError(_("give eight numbers, X,Y for each of the grid's four corners, in the picture's pixels"))
    return tuple(map(float, numbers))


def whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError(_("{text!r} is not a whole number").format(text=text)) from None


def seconds(text: str) -> float:
    if not re.fullmatch(r"[0-9]*\.?[0-9]+(e-?[0-9]+)?", str(text)) or not float(text):
        raise ValueError(_("give a number of seconds above 0"))
    return float(text)
