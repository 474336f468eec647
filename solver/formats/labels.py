"""Takes the row and column labels off a table.

Labels count up or down, as 1, 2, 3 or A, B, C or r1, r2, r3. Clues cannot do so along a whole edge of a puzzle:
three would include a 2 or more with only one open side.
"""

import re
from itertools import pairwise

from solver.formats.lines import Line
from solver.formats.table import cut_into_cells, usual_width

_LABEL = re.compile(r"(?:[^\W\d_]* *([0-9]{1,3})|([A-Za-z]))[.:)]?")
_FEWEST_ALONE = 3  # labels in a run
_FEWEST_CROSSED = 2  # and where another run lies across it


def is_header(line: Line) -> bool:
    """Whether the line can only be column labels, though they may be words."""
    return len(line.fields) > 1 and len(_column_labels(line)) >= _FEWEST_ALONE


def without_labels(lines: list[Line]) -> list[Line]:
    first = lines[0]
    last = lines[-1]
    for headers, body in (([first, last], lines[1:-1]), ([first], lines[1:]), ([last], lines[:-1])):
        if not body or not all(map(_column_labels, headers)):
            continue
        bare = _without_row_labels(body, _FEWEST_CROSSED)
        width = usual_width(cut_into_cells(bare))
        # With no row labels, `1234` may as well be a title.
        stand_alone = width >= _FEWEST_ALONE and all(len(line.fields) > 1 for line in headers)
        if all(len(_column_labels(line)) == width for line in headers) and (bare != body or stand_alone):
            return bare
    return _without_row_labels(lines, _FEWEST_ALONE)


def _column_labels(line: Line) -> list[str]:
    texts = [field.text for field in line.fields if field.text]
    if len(texts) == 1:
        texts = texts[0].split() if " " in texts[0] else list(texts[0])
    if texts and " " not in texts[0] and not _LABEL.fullmatch(texts[0]):  # the corner's caption, such as r/c
        del texts[0]
    return texts if len(texts) >= _FEWEST_CROSSED and _counts(texts) else []


def _without_row_labels(lines: list[Line], fewest: int) -> list[Line]:
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        has_room = len(lines) >= fewest and all(len(line.fields) > 1 for line in lines)
        if has_room and _counts([line.fields[end].text for line in lines]):
            lines = [line._replace(fields=line.fields[rest]) for line in lines]
    return lines


def _counts(texts: list[str]) -> bool:
    values = []
    for text in texts:
        label = _LABEL.fullmatch(text)
        if not label:
            return False
        values.append(int(label[1]) if label[1] else ord(label[2]))
    return {after - before for before, after in pairwise(values)} in ({1}, {-1})
