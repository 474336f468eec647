"""Seeded puzzles, typed in the ways that each release's manual allowed and as spreadsheets save them."""

import json
from functools import cache
from pathlib import Path
from random import Random

from solver.board import Board
from solver.formats import WRITERS

COUNT = 50_000
MOST_CELLS = 150

BETWEEN = ["", "", " ", " ", ",", ",", ",", ", ", ";", "\t", "\t", "|", " | "]
OPEN = [".", ".", ".", ".", "-", "-", "_", "·", "□"]
BLOCKS = ["#", "#", "#", "#", "X", "x", "B", "■", "█", "?"]
BLOCK_WORDS = ["wall", "Block", "black"]
TITLES = ["Akari", "Monday", "Puzzle 12", "No. 4", "Light Up (hard)", "Day 1 of 3", "# Sunday", "1. Easy", "Rätsel"]
TITLES += ["Boshqotirma 3", "Lamp", "Block 3", "Chiroq", "Akari 2024", "Week two", "#57", "2025-12-25", "2024", "12"]
FOOTERS = ["Source", "from page 3", "Good luck!", "by Nikoli", "https://example.org/puzzles", "Solution on page 40"]


@cache
def puzzles():
    """Each has one solution, which is given as its lamps."""
    lines = (Path(__file__).parent.parent / "data/tatham.jsonl").read_text().splitlines()
    solved = [Board(tuple(each["rows"]), frozenset(map(tuple, each["lamps"]))) for each in map(json.loads, lines)]
    return [str(board).split() for board in solved if board.height * board.width <= MOST_CELLS]


def typing(seed):
    """A text, and each board that it is meant to hold, as board text."""
    rng = Random(seed)
    boards = [_puzzle(rng) for _ in range(rng.choice([1] * 8 + [2, 3]))]
    if rng.random() < 0.03:
        form = rng.choice(["puzzlink", "tatham", "pzprv3"])
        boards = [[row.replace("*", ".") for row in rows] for rows in boards]
        lines = [WRITERS[form](Board(tuple(rows))) for rows in boards]
    else:
        lines = _typed(rng, boards)
    text = rng.choice(["", "", "", "\ufeff", "\n"]) + "\n".join(lines) + rng.choice(["", "\n", "\n", "\n\n"])
    return text.replace("\n", rng.choice(["\n", "\n", "\r\n", "\r"])), ["\n".join(rows) for rows in boards]


def _puzzle(rng):
    rows = rng.choice(puzzles())
    for _ in range(rng.randrange(4)):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
    played = rng.choice([0] * 9 + [0.5])
    return ["".join("." if cell == "*" and rng.random() >= played else cell for cell in row) for row in rows]


def _typed(rng, boards):
    def sometimes(share):
        return rng.random() < share

    between = rng.choice(BETWEEN)
    is_delimited = bool(between.strip(" "))
    is_export = is_delimited and "|" not in between
    is_sheet = is_delimited and sometimes(0.55)
    spelling = {
        ".": "" if is_sheet else rng.choice(OPEN),
        "#": rng.choice(BLOCKS + BLOCK_WORDS * bool(between) + ["-"] * is_sheet),
    }
    tables = [[[spelling.get(cell, cell) for cell in row] for row in rows] for rows in boards]
    if is_export and sometimes(0.05):
        tables = [_with_last_column_empty(table, spelling["."]) for table in tables]
    if between and sometimes(0.1):
        tables = [_labelled(rng, table) for table in tables]

    before = [""] * (is_export and sometimes(0.05))
    after = [""] * (is_export and sometimes(0.2))  # a separator after every row
    width = max(len(table[0]) for table in tables)
    is_padded = is_export and sometimes(0.7)  # as a spreadsheet makes all its lines equally long
    quote = '"' * (is_export and sometimes(0.1))
    frame = "|" * ("|" in between and sometimes(0.8))
    indent = " " * rng.choice([0] * 9 + [2])

    def line(fields):
        padding = [""] * (width - len(fields)) * is_padded
        return indent + frame + between.join(quote + each + quote for each in before + fields + padding + after) + frame

    def words(text):
        return line([text]) if is_padded else text

    empty = line([""] * width) if is_export else ""
    gaps = rng.choice([None] * 12 + [(5, ""), (5, ""), (3, ""), (1, ""), (5, "-" * 12)])
    parting = rng.choice(["", empty, None])
    has_size = sometimes(0.1)
    lines = []
    for number, (rows, table) in enumerate(zip(boards, tables, strict=True)):
        if number and parting is not None:
            lines.append(parting)
        if (number and parting is None) or sometimes(0.35):
            lines.append(words(rng.choice(TITLES)))
            lines += rng.choice([[], [], [], [""], [empty], ["-" * len(rows[0])], ["====="]])
        if has_size:
            lines.append(words(rng.choice(["{}x{}", "{} {}", "{} x {}"]).format(len(rows), len(rows[0]))))
        for index, fields in enumerate(table):
            if index and gaps and index % gaps[0] == 0:
                lines.append(gaps[1])
            lines.append(line(fields))
            if frame and index == 0 and sometimes(0.5):
                lines.append("|" + "---|" * len(fields))
    lines += [empty] * rng.choice([0] * 12 + [1, 1, 2, 3, 20])
    if sometimes(0.15):
        lines.append(words(rng.choice(FOOTERS)))
    return ["```", *lines, "```"] if sometimes(0.02) else lines


def _with_last_column_empty(table, open_cell):
    return [[*row[:-1], "" if row[-1] == open_cell else row[-1]] for row in table]


def _labelled(rng, table):
    start, form = rng.choice([(0, "{}"), (1, "{}"), (ord("A"), "{:c}")])
    header = [form.format(start + index) for index in range(len(table[0]))]
    if rng.random() < 0.3:
        return [header, *table]
    form = rng.choice(["{}", "row {}"])
    return [["", *header], *([form.format(number), *row] for number, row in enumerate(table, 1))]
