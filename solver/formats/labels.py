"""Knows row and column labels, which count up or down: 1, 2, 3 or A, B, C or row 1, row 2, row 3.

Clues cannot do so along a whole edge of a puzzle: three would include a 2 or more with only one open side.
"""

import re
from itertools import pairwise

from solver.formats.symbols import JANKO

_LABEL = re.compile(r"(?:[^\W\d_]*+ *+([0-9]{1,3})(?:-[^\W\d_]+)?|([A-Za-z]))[.:)]?")


def column_labels(fields: list[str]) -> list[str]:
    """The labels, if the fields are nothing else but a caption in the corner, such as `r/c`."""
    filled = [field for field in fields if field]
    if counts(filled):
        return filled
    return filled[1:] if filled and filled[0] not in JANKO and counts(filled[1:]) else []


def counts(texts: list[str]) -> bool:
    values = []
    for text in texts:
        label = _LABEL.fullmatch(text)
        if not label:
            return False
        values.append(int(label[1]) if label[1] else ord(label[2]))
    return {after - before for before, after in pairwise(values)} in ({1}, {-1})
