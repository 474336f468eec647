"""Parts the lines between two titles into boards, at gaps, at a spreadsheet's empty rows, and side by side."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise, product

from solver.board import OPEN, Board, BoardError
from solver.formats.choosing import Candidate, doubt, read_table
from solver.formats.headings import Table, as_table, is_heading
from solver.formats.judge import SMALLEST, Judge, is_large, is_sliver, is_square
from solver.formats.lines import Line
from solver.formats.rivals import MOST_OPEN
from solver.formats.table import cut_into_cells, is_spreadsheet, usual_width
from solver.language import _

TALLEST = 5  # times its width, for a board that is looked for among others


def read_tables(lines: list[Line], judge: Judge) -> list[Candidate]:
    """Parted as their shapes suggest, unless only another way gives each board exactly one solution."""
    # Beside blank lines, a rule only groups a board's rows.
    between_blanks = _at_gaps([line for line in lines if line.kind != "gap" or line.is_empty])
    parts = between_blanks if len(between_blanks) > 1 else _at_gaps(lines)
    are_apart = len(parts) > 1 and _look_like_boards(parts, are_ruled=parts is not between_blanks)
    other_parts = [lines] if are_apart else parts
    try:
        usual = _read_all(parts if are_apart else [lines], judge)
    except BoardError:
        usual = []
        rival = _rival(usual, lines, other_parts, judge)
        if not rival:
            raise
    else:
        if all(candidate.has_size for candidate in usual):
            return usual
        rival = _rival(usual, lines, other_parts, judge)

    if len(rival) > 1 and _are_sure(rival, judge) and not any(candidate.warnings for candidate in rival):
        return rival
    chosen = rival if _gives_way(usual, rival, judge) else usual
    first, *others = chosen
    return [first._replace(warnings=first.warnings + _doubts(chosen, parts, bool(rival), judge)), *others]


def side_by_side(candidate: Candidate, judge: Judge) -> list[Candidate]:
    """The squares in a wide table, if each has one solution and the whole has not."""
    board = candidate.board
    if candidate.has_size or is_sliver(board) or len(candidate.lines[0].fields) == 1:
        return [candidate]
    windows = _windows(board) if is_spreadsheet(candidate.lines) else [board]
    for window, gutter in product(windows, range(MOST_OPEN + 1)):
        squares = _squares(window, gutter)
        if not squares or not all(map(judge.is_proper, squares)):
            continue
        cause = _("boards may stand side by side from line {line} on").format(line=candidate.lines[0].number)
        beside = candidate._replace(causes=(cause,))
        if judge.is_proper(board):
            return [candidate._replace(warnings=[*candidate.warnings, doubt(board, beside)])]
        return [candidate._replace(board=square, warnings=[doubt(square, beside)]) for square in squares]
    return [candidate]


def _windows(board: Board) -> Iterator[Board]:
    """The board, and then wide parts of it that leave out only open outer rows and columns."""
    yield board
    rows = str(board).split()
    columns = list(map("".join, zip(*rows, strict=True)))
    for down, across in product(_spans(rows), _spans(columns)):
        window = [row[across] for row in rows[down]]
        if SMALLEST < len(window) <= len(window[0]) // 2:
            yield Board.from_marked(window)


def _spans(lines: list[str]) -> list[slice]:
    """Those that hold every line with something in it, the longest first."""
    filled = [index for index, line in enumerate(lines) if line.strip(OPEN)]
    if not filled:
        return []
    starts = range(max(filled[0] - MOST_OPEN, 0), filled[0] + 1)
    ends = range(min(filled[-1] + 1 + MOST_OPEN, len(lines)), filled[-1], -1)
    return [slice(start, end) for start, end in product(starts, ends)]


def _squares(board: Board, gutter: int) -> list[Board]:
    """Two or more that fill it, with so many open columns between them. Otherwise none."""
    side = board.height
    rows = str(board).split()
    starts = range(0, board.width, side + gutter)
    between = "".join(row[start - gutter : start] for row in rows for start in starts[1:])
    if len(starts) == 1 or starts[-1] + side != board.width or between.strip(OPEN):
        return []
    return [Board.from_marked(row[start : start + side] for row in rows) for start in starts]


def _gives_way(usual: list[Candidate], rival: list[Candidate], judge: Judge) -> bool:
    if not usual:
        return True
    are_whole = _are_proper(rival, judge) and not any(is_sliver(candidate.board) for candidate in rival)
    return (are_whole or _are_square(rival)) and not _are_proper(usual, judge)


def _doubts(chosen: list[Candidate], parts: list[list[Line]], has_rival: bool, judge: Judge) -> list[str]:
    """A warning of the first line that could have parted the boards otherwise, or none."""
    if len(chosen) > 1:
        if _are_square(chosen) and not has_rival:
            return []
        return [_("line {line} was read as the start of another board").format(line=chosen[1].lines[0].number)]
    if len(parts) > 1:
        warning = _("line {line} was read as part of the board above it, in spite of the gap")
        return [warning.format(line=parts[1][0].number)]
    (candidate,) = chosen
    empty = [line for line in candidate.lines[SMALLEST:-SMALLEST] if line.is_empty]
    if empty and not is_square(candidate.board) and (has_rival or not judge.is_proper(candidate.board)):
        return [_("line {line} is empty, and was read as a row of open cells").format(line=empty[0].number)]
    return []


def _rival(usual: list[Candidate], lines: list[Line], other_parts: list[list[Line]], judge: Judge) -> list[Candidate]:
    """The best other parting of the lines, or none."""
    found = [] if _are_square(usual) else _one_by_one(lines, judge)
    if len(other_parts) != len(usual) and not _are_sure(found, judge):
        with suppress(BoardError):
            other = _read_all(other_parts, judge)
            if _are_proper(other, judge):
                return other
    return found


def _read_all(parts: list[list[Line]], judge: Judge) -> list[Candidate]:
    return [read_table(part, judge) for part in parts]


def _are_square(candidates: list[Candidate]) -> bool:
    return bool(candidates) and all(is_square(candidate.board) for candidate in candidates)


def _are_proper(candidates: list[Candidate], judge: Judge) -> bool:
    return bool(candidates) and all(
        is_large(candidate.board) and judge.is_proper(candidate.board) for candidate in candidates
    )


def _are_sure(candidates: list[Candidate], judge: Judge) -> bool:
    return _are_square(candidates) and _are_proper(candidates, judge)


def _at_gaps(lines: list[Line]) -> list[list[Line]]:
    at = [index for index, line in enumerate(lines) if line.kind != "gap"]
    spacing = min((after - before for before, after in pairwise(at)), default=1)  # 2 in double-spaced text
    parts = [[lines[at[0]]]]
    for before, after in pairwise(at):
        if after - before > spacing and not (len(parts[-1]) == 1 and is_heading(lines[before], lines[after])):
            parts.append([])
        parts[-1].append(lines[after])
    return parts


def _look_like_boards(parts: list[list[Line]], are_ruled: bool) -> bool:
    joined = as_table([line for part in parts for line in part])
    if joined.has_its_size:
        return False
    tables = list(map(as_table, parts))
    if all(map(_is_whole, tables)):
        return True
    height, width = joined.shape
    differ_in_width = len({table.shape[1] for table in tables}) > 1
    are_sheets = is_spreadsheet(joined.lines) and height > width and not are_ruled  # one sheet holds no blank line
    return all(len(table.lines) >= SMALLEST for table in tables) and (differ_in_width or are_sheets)


def _is_whole(table: Table) -> bool:
    """Whether it looks like all of a board, and not like a few of its rows."""
    height, width = table.shape
    return table.has_its_size or (table.size is None and height >= max(width, SMALLEST))


def _one_by_one(lines: list[Line], judge: Judge) -> list[Candidate]:
    """Two or more boards that are each square or have one solution, if the lines can be cut so. Otherwise none."""
    gaps_follow = {part[-1].number for part in _at_gaps(lines)}
    cuts = [
        index
        for index, line in enumerate(lines)
        if (line.is_empty and line.is_delimited)
        or line.may_be_title
        or (index and lines[index - 1].number in gaps_follow)
    ]
    filled = [index for index, line in enumerate(lines) if line.kind != "gap" and not line.is_empty]
    if not filled or not any(filled[0] < cut < filled[-1] for cut in cuts):
        return []
    tallest = TALLEST * usual_width(cut_into_cells([lines[index] for index in filled]))
    candidates = []
    start = 0
    while start <= filled[-1]:
        first = next(index for index in filled if index >= start)
        ends = [end for end in [*cuts, len(lines)] if first < end <= first + tallest]
        best = _first_board(lines, start, ends, judge)
        if not best:
            return []
        candidate, end = best
        candidates.append(candidate)
        start = end + 1
    return candidates if len(candidates) > 1 else []


def _first_board(lines: list[Line], start: int, ends: list[int], judge: Judge) -> tuple[Candidate, int] | None:
    """With where it ends. Best is a square with one solution, then the longest with one, and then any square."""
    proper = []
    squares = []
    for end in ends:
        if not judge.has_time:
            return None
        with suppress(BoardError):
            candidate = read_table(lines[start:end], judge)
            if _are_proper([candidate], judge):
                if is_square(candidate.board):
                    return candidate, end
                proper.append((candidate, end))
            elif is_square(candidate.board) and is_large(candidate.board):
                squares.append((candidate, end))
    longest = max(proper, key=lambda each: sum(not line.is_empty for line in each[0].lines), default=None)
    return longest or next(iter(squares), None)
