"""Seeded puzzles, half of them faulty, as people type them and as spreadsheets save them."""

from functools import cache
from itertools import takewhile
from random import Random
from typing import NamedTuple

from solver.board import Board
from solver.formats import WRITERS
from tests.support import records

MOST_CELLS = 150

BETWEEN = ["", "", "", " ", " ", ",", ",", ",", ", ", ";", "\t", "\t", "|", " | "]
OPEN = [".", ".", ".", ".", "-", "-", "_", "·", "□"]
BLOCKS = ["#", "#", "#", "#", "X", "x", "B", "■", "█", "?"]
BLOCK_WORDS = ["wall", "Block", "black", "devor"]
TITLES = ["Akari", "Monday", "Puzzle 12", "No. 4", "Light Up (hard)", "Day 1 of 3", "# Sunday", "1. Easy", "Rätsel"]
TITLES += ["Boshqotirma 3", "Lamp", "Block 3", "Chiroq", "Akari 2024", "Week two", "#57", "2025-12-25", "2024", "12"]
FOOTERS = ["Source", "from page 3", "Good luck!", "by Nikoli", "https://example.org/puzzles", "Solution on page 40"]
TWIN = "the plainest typing of other boards"
LIKE_CELLS = ["Lamp", "Chiroq", "2024"]


class Typing(NamedTuple):
    text: str
    boards: list[str]  # as board text
    doubts: set[str]  # the ways in which it could be meant otherwise, for which it may be refused


@cache
def puzzles():
    """Each has one solution, which is given as its lamps."""
    solved = [Board(tuple(each["rows"]), frozenset(map(tuple, each["lamps"]))) for each in records("tatham.jsonl")]
    return [str(board).split() for board in solved if board.height * board.width <= MOST_CELLS]


def typing(seed):
    """Never a text that is also, character for character, the plainest typing of other boards."""
    rng = Random(seed)
    while True:
        drawn = draw(rng)
        if TWIN not in drawn.doubts:
            return drawn


def draw(rng):
    is_faulty = rng.random() < 0.5
    boards = [_puzzle(rng) for _ in range(rng.choice([1] * 8 + [2, 3]))]
    if is_faulty:
        at = rng.randrange(len(boards))
        boards[at] = _spoilt(rng, boards[at])
    doubts = set()
    if rng.random() < 0.03:
        form = rng.choice(["puzzlink", "tatham", "pzprv3"])
        boards = [[row.replace("*", ".") for row in rows] for rows in boards]
        lines = [WRITERS[form](Board(tuple(rows))) for rows in boards]
    else:
        lines = _typed(rng, boards, doubts)
    text = rng.choice(["", "", "", "\ufeff", "\n"]) + "\n".join(lines) + rng.choice(["", "\n", "\n", "\n\n"])
    text = text.replace("\n", rng.choice(["\n", "\n", "\r\n", "\r"]))
    return Typing(text, ["\n".join(rows) for rows in boards], doubts)


def _puzzle(rng):
    rows = rng.choice(puzzles())
    for _ in range(rng.randrange(4)):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
    played = rng.choice([0] * 9 + [0.5])
    return ["".join("." if cell == "*" and rng.random() >= played else cell for cell in row) for row in rows]


def _spoilt(rng, rows):
    """With a slip in a cell, or with an open row too many; or a draft of any shape."""
    way = rng.randrange(5)
    if way == 0:
        return rng.choice([[*rows, "." * len(rows[0])], ["." * len(rows[0]), *rows]])
    if way == 1:
        width = rng.randint(5, 12)
        return ["".join(rng.choices("." * 20 + "###01234", k=width)) for _ in range(rng.randint(5, 12))]
    r = rng.randrange(len(rows))
    c = rng.randrange(len(rows[0]))
    slip = rng.choice([cell for cell in ".#01234" if cell != rows[r][c]])
    return [row[:c] + slip + row[c + 1 :] if index == r else row for index, row in enumerate(rows)]


def _typed(rng, boards, doubts):
    def sometimes(share):
        return rng.random() < share

    def doubt(name, holds=True):
        doubts.update([name] * bool(holds))

    between = rng.choice(BETWEEN)
    is_export = bool(between.strip(" |"))
    is_sheet = bool(between.strip(" ")) and sometimes(0.55)
    spelling = {".": "" if is_sheet else rng.choice(OPEN), "#": rng.choice(BLOCKS + BLOCK_WORDS * bool(between))}
    tables = [[[spelling.get(cell, cell) for cell in row] for row in rows] for rows in boards]
    labels = rng.choice(["columns", "both", "both"]) if between and sometimes(0.15) else None
    if labels:
        tables = [_labelled(rng, table, labels) for table in tables]

    width = max(len(table[0]) for table in tables)
    is_padded = is_export and sometimes(0.7)  # as a spreadsheet makes all its lines equally long
    after = [""] * (is_export and sometimes(0.1))  # a separator after every row
    quote = '"' * (is_export and sometimes(0.1))
    frame = "|" * ("|" in between and (is_sheet or sometimes(0.8)))
    indent = " " * rng.choice([0] * 9 + [2])

    def line(fields):
        padding = [""] * (width - len(fields)) * is_padded
        return indent + frame + between.join(quote + each + quote for each in fields + padding + after) + frame

    def words(text):
        return line([text]) if is_padded else text

    empty = line([""] * width) if is_export else ""
    group, gap = rng.choice([(None, "")] * 16 + [(5, ""), (5, ""), (1, ""), (5, "=" * 12)])
    parting = rng.choice(["", empty, None])
    has_size = sometimes(0.1)
    lines = []
    sheets = []  # the rows that stand together, with the spare ones
    for number, (rows, table) in enumerate(zip(boards, tables, strict=True)):
        height = len(rows)
        is_square = height == len(rows[0])
        if number and parting is not None:
            lines += [parting] * (1 + (group == 1 and not (is_sheet and parting)))
            sheets[-1] += [""] * bool(parting)
            doubt("spare row", is_sheet and parting)
            doubt("wide boards", (not has_size and min(map(len, boards)) <= 5) or _stack_to_a_square(boards))
        is_titled = (number and parting is None) or sometimes(0.35)
        if is_titled or has_size or not (number and parting):
            sheets.append([])
        if is_titled:
            title = rng.choice(TITLES)
            space = rng.choice([[], [], [], [""], [empty], ["-" * len(rows[0])], ["====="]])
            lines += [words(title), *space]
            doubt("spare row", is_sheet and space == [empty] != [""] and not has_size)
            sheets[-1] += [""] * (space == [empty] != [""] and not has_size)
            is_underlined = spelling["."] == "-" and not between and "-" in "".join(space)
            doubt("underline", is_underlined or (spelling["."] in "-_" and not between and not rows[0].strip(".")))
            doubt(TWIN, is_underlined and height + 1 == len(rows[0]))
            doubt("title like a row", title in LIKE_CELLS or height + 1 == len(rows[0]))
            doubt("title like a row", number and min(len(each) - len(each[0]) for each in boards) < 0)
        doubt("title like a row", is_sheet and table[0] == ["Block"] + [""] * (len(rows[0]) - 1))
        if has_size:
            lines.append(words(rng.choice(["{}x{}", "{} {}", "{} x {}"]).format(height, len(rows[0]))))
        for index, fields in enumerate(table, 0 if not labels else -1):
            if group and index > 0 and index % group == 0:
                lines.append(gap)
                doubt("gap", not has_size and (len(boards) > 1 or (group > 1 and (not is_square or height == 10))))
            lines.append(line(fields))
            if frame and fields is table[0] and sometimes(0.5):
                lines.append("|" + "---|" * len(fields))
        doubt(TWIN, group == 5 and height - 5 >= len(rows[0]) <= 5)
        sheets[-1] += [row + "." * (len(after) + (width - len(table[0])) * is_padded) for row in rows]
        padded = sheets[-1][-height:]
        is_square_padded = len(padded[0]) in (height, sum(map(len, boards[max(number - 1, 0) : number + 1])))
        doubt(TWIN, is_sheet and not has_size and labels != "both" and padded != rows and is_square_padded)
        is_spare = after or (is_padded and len(table[0]) < width)
        doubt("frame", is_sheet and between == "|" and len(table) == len(table[0]) + 2)
        doubt("spare column", is_spare and (is_sheet or height == len(rows[0]) + 1))
        doubt("open line", is_sheet and not has_size and labels != "both" and _has_open_line(rows))
        doubt("open line", spelling["."] == "-" and frame and not is_square and not rows[not labels].strip("."))
    if is_export and sometimes(0.1):
        count = rng.choice([1, 1, 2, 3, 20])
        lines += [empty] * count
        sheets[-1] += [""] * count
        doubt("spare row", is_sheet)
        doubt(TWIN, is_sheet and group == 5 and len(sheets[-1]) - 5 >= len(sheets[-1][0]) <= 5)
    doubt(TWIN, is_sheet and labels != "both" and any(rows not in boards and _is_plain(rows) for rows in sheets))
    if sometimes(0.15):
        lines.append(words(rng.choice(FOOTERS)))
        doubt("title like a row", len(boards[-1]) + 1 == len(boards[-1][0]))
    return ["```", *lines, "```"] if sometimes(0.02) else lines


def _is_plain(rows):
    """Whether a sheet with its spare lines is a square, or has as many open lines on opposite sides."""
    rows = [row.ljust(max(map(len, rows)), ".") for row in rows]
    sides = [rows, list(map("".join, zip(*rows, strict=True)))]
    margins = [[len(list(takewhile(_is_open, each))) for each in (lines, lines[::-1])] for lines in sides]
    is_stack = len(rows) > len(rows[0]) and any(map(_is_open, rows[3:-3]))
    return len(rows) == len(rows[0]) or (all(before == after for before, after in margins) and not is_stack)


def _is_open(line):
    return not line.strip(".")


def _stack_to_a_square(boards):
    runs = [boards[start:end] for start in range(len(boards)) for end in range(start + 2, len(boards) + 1)]
    return any(sum(map(len, run)) == len(run[0][0]) for run in runs)


def _has_open_line(rows):
    """One that a spreadsheet could have for spare, or for a gap between two boards."""
    columns = list(map("".join, zip(*rows, strict=True)))
    top, bottom, left, right = (not line.strip(".") for line in (rows[0], rows[-1], columns[0], columns[-1]))
    if len(rows) == len(columns):
        return (top and left) or (bottom and right)
    longer = rows if len(rows) > len(columns) else columns * (len(columns) > 2 * len(rows))
    return top or bottom or left or right or not all(line.strip(".") for line in longer)


def _labelled(rng, table, sides):
    start, form = rng.choice([(0, "{}"), (1, "{}"), (ord("A"), "{:c}"), (1, "{}-ustun")])
    header = [form.format(start + index) for index in range(len(table[0]))]
    if sides == "columns":
        return [header, *table]
    form = rng.choice(["{}", "row {}", "{}-qator"])
    return [["", *header], *([form.format(number), *row] for number, row in enumerate(table, 1))]
