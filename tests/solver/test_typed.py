"""The grammar of typed tables: titles, labels and gaps."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Board, BoardError
from solver.formats import Parsed, parse
from tests.support import EXAMPLE, records

PLAIN = "...0\n.1..\n..#.\n....\n"
SPACED = ". . . 0\n. 1 . .\n. . # .\n. . . .\n"
SHEET = ",,,0\n,1,,\n,,#,\n,,,\n"
WIDE = "...0.\n.1...\n..#..\n"

TABLES = {
    "column numbers": "1 2 3 4\n" + SPACED,
    "column numbers, apart": "1 2 3 4\n\n" + SPACED,
    "column letters": "A,B,C,D\n" + SHEET,
    "column names": "Column1,Column2,Column3,Column4\n" + SHEET,
    "row numbers": "1 ...0\n2 .1..\n3 ..#.\n4 ....",
    "row names": "Row 1: ...0\nRow 2: .1..\nRow 3: ..#.\nRow 4: ....",
    "close labels": "  1234\n1 ...0\n2 .1..\n3 ..#.\n4 ....",
    "data frame": ",0,1,2,3\n0,,,,0\n1,,1,,\n2,,,#,\n3,,,,",
    "data frame of floats": ",0,1,2,3\n0,,,,0.0\n1,,1.0,,\n2,,,#,\n3,,,,",
    "corner caption": "r/c,c1,c2,c3,c4\n1,,,,0\n2,,1,,\n3,,,#,\n4,,,,",
    "chess": "4 . . . 0\n3 . 1 . .\n2 . . # .\n1 . . . .\n  a b c d",
    "labels all round": "  1 2 3 4\n1 . . . 0 1\n2 . 1 . . 2\n3 . . # . 3\n4 . . . . 4\n  1 2 3 4",
    "ruled labels": "    1 2 3 4\n  +--------\nA | . . . 0\nB | . 1 . .\nC | . . # .\nD | . . . .",
    "a word for a block": ",,,0\n,1,,\n,,Wall,\n,,,",
    "a padded title": "Akari,,,\n" + SHEET,
    "a title in two fields": "Puzzle,12,,\n" + SHEET,
    "a padded title above dots": "Monday,,,\n" + SPACED.replace(" ", ","),
    "an underlined title": "Akari\n----\n" + PLAIN,
    "a numbered title": "1. Easy\n" + PLAIN,
    "a year in the title": "Akari 2024\n" + PLAIN,
    "a date": "2025-12-25\n" + PLAIN,
    "as many words as cells": "Day 1 of 3\n" + SPACED,
    "letters in the title": "Board 1 of a,b,c,d\n" + SHEET,
    "a fence": f"```text\n{PLAIN}```",
    "a size before an empty row": f"Akari,,,\n4x4,,,\n{SHEET}",
}


@pytest.mark.parametrize("table", TABLES)
def test_titles_and_labels_are_left_out(table):
    assert replace(parse(TABLES[table]), titles={}) == Parsed([EXAMPLE])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("wall,,,\n,2,,\n,,,\n,,0,", "#... .2.. .... ..0."),
        (",1,2\n1,,0\n2,,", ".0 .."),
        (",0,1,2,\n,,,,\n,,,,\n,,,,\n,,,,", ".012. ..... ..... ..... ....."),
        ("\t\t\n\t1\t\n\t\t", "... .1. ..."),
        ("Title\n4x3\n,,\n,1,\n,,\n,,", "... .1. ... ..."),
        ("1,,,\n2,#,,1\n3,,,\n4,,,", "... #.1 ... ..."),
        ("|-|-|-|\n|0|#|0|\n|-|1|-|", "... 0#0 .1."),
    ],
)
def test_rows_are_kept(text, rows):
    assert replace(parse(text), titles={}) == Parsed([Board(tuple(rows.split()))])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("2024\n" + PLAIN, 1, "a row or a number"),
        ("2024\n...0\n.1..\n..#.", 1, "a row or a number"),
        ("01234\n" + WIDE, 1, "a row or a number"),
        ("2024,,,\n" + SPACED.replace(" ", ","), 1, "a row or a number"),
        (SHEET.replace("\n", ",\n"), 1, "a column or just a spare separator"),
        ("#101\n" + PLAIN, 1, "a row or a number"),
        (PLAIN + "1001", 5, "a row or a number"),
        ("Akari\n----\n" + PLAIN.replace(".", "-"), 2, "a row or an underline"),
        ("Puzzle 12,,,\n,,,\n" + SHEET, 2, "a row or a space beside the title"),
        (SHEET + ",,,\n,,,", 6, "a row or just an empty line"),
        ("shaded,,,\n" + SHEET, 1, "a title or a row"),
        (",,dark cell,2\n" + SHEET, 1, "a title or a row"),
        (SHEET + ",,,,last row", 5, "a title or a row"),
        ("shaded . . .\n" + SPACED, 1, "a title or a row"),
        ("shaded...\n" + PLAIN, 1, "a title or a row"),
        ("#1#0 first row\n" + PLAIN, 1, "a title or a row"),
        (PLAIN + "last: 1.1.", 5, "a title or a row"),
        ("Chapter one\n\n* * *\n\nIt was a dark night", 3, "a board or just part of the text"),
        (f"{WIDE}\n{WIDE}", 5, "go on with the board above or start another"),
        ("wall,,\n,x,\n,,", 2, "a block or a cross"),
    ],
)
def test_two_readings_are_refused(text, line, cause):
    with pytest.raises(BoardError, match=f"^line {line}, column [0-9]+: .*{re.escape(cause)}"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "shapes", "warning"),
    [
        ("#101\n.1..\n..#.\n....", [(4, 4)], "line 1 was read as a row, though it may be a number"),
        ("Akari\n,,\n,1,\n0,,", [(3, 3)], "line 2 was read as a row, though it may be a space beside the title"),
        ("...0\n.1..\n\n..#.\n....", [(4, 4)], "line 4 was read as part of the board above it, in spite of the gap"),
        ("...0\n.1..\nnote\n..#.\n....", [(2, 4)] * 2, "line 3 was read as the title of another board"),
        (f"{PLAIN}\n{PLAIN}....", [(4, 4), (5, 4)], "line 6 was read as the start of another board"),
        ("oops\n.1..\n..#.\n....", [(3, 4)], "line 1 was read as a title, though one more row would make a square"),
        ("0,,,1\n,,,\n,,#,", [(3, 4)], "line 2 is empty, and was read as a row of open cells"),
        ("0,,,,\n,1,,#,\n,,#,,", [(3, 5)], "the empty outer column from line 1 on was read as open cells"),
    ],
)
def test_the_likelier_reading_comes_with_a_warning(text, shapes, warning):
    parsed = parse(text)
    assert ([(board.height, board.width) for board in parsed.boards], parsed.warnings) == (shapes, [warning])


@pytest.mark.parametrize(
    "text",
    [
        f"{PLAIN}----------\n{PLAIN}",
        f"{PLAIN}\n{PLAIN}".replace("\n", "\n\n"),
        f"{SPACED}   \n{SPACED}".replace(" ", ","),
        f"4x4\n\n{PLAIN}\n4x4\n\n{PLAIN}",
    ],
    ids=["a rule", "double spacing", "an empty row among dots", "size lines"],
)
def test_what_parts_two_boards(text):
    assert replace(parse(text), titles={}) == Parsed([EXAMPLE] * 2)


# Each style is what stands between cells, what stands for an open cell, and what frames a row.
STYLES = [("", ".", ""), ("", "-", ""), (" ", ".", ""), (",", ".", ""), (",", "", ""), ("\t", "", ""), ("|", " ", "|")]
TITLES = ["Akari", "Monday", "Puzzle 12", "No. 4", "2024", "1001", "#101", "12", "57", "01.02.2024", "Day 1 of 3"]
PUZZLES = [EXAMPLE, *(Board(tuple(record["rows"])) for record in records("tatham.jsonl") if len(record["rows"]) <= 10)]


@st.composite
def dressed_boards(draw):
    """A puzzle, and its text with any of: labels, blank lines, titles, an underline, a spreadsheet's empty rows."""
    board = draw(st.sampled_from(PUZZLES))
    between, open_cell, frame = draw(st.sampled_from(STYLES))
    table = [[cell.replace(".", open_cell) for cell in row] for row in board.rows]

    def labels(count):
        start, form = draw(st.sampled_from([(0, "{}"), (1, "{}"), (1, "row {}"), (ord("A"), "{:c}")]))
        return [form.format(start + index) for index in range(count)]

    has_row_labels = draw(st.booleans())
    if has_row_labels:
        pad = "" if between else " "
        table = [[label + pad, *row] for label, row in zip(labels(board.height), table, strict=True)]
    if draw(st.booleans()):
        table.insert(0, [""] * has_row_labels + [label.replace("row ", "col") for label in labels(board.width)])
    lines = [frame + between.join(row) + frame for row in table]

    for _ in range(draw(st.integers(0, 2))):
        lines.insert(draw(st.integers(0, len(lines))), "")
    padding = between * (len(table[0]) - 1)
    title = st.sampled_from(TITLES) | st.from_regex(r"[a-z]{3,8}( [a-z0-9#.]{1,4}){0,3}", fullmatch=True)
    if draw(st.booleans()):
        space = draw(st.sampled_from([[], [""], ["-" * board.width], [frame + padding + frame]]))
        lines = [draw(title) + draw(st.sampled_from(["", padding])), *space, *lines]
    if draw(st.booleans()):
        lines.append(draw(title))
    return board, "\n".join(lines)


@settings(max_examples=max(200, settings().max_examples))
@given(dressed_boards())
def test_no_title_label_or_blank_line_changes_a_board_silently(dressed):
    board, text = dressed
    try:
        parsed = parse(text)
    except BoardError as error:
        assert str(error).startswith("line ")
    else:
        assert parsed.boards == [board] or parsed.warnings


def test_a_title_is_kept_but_a_fence_is_none():
    assert parse(f"Day 1 of 3\n{EXAMPLE}").titles == {1: "Day 1 of 3"}
    assert parse(f"```text\n{EXAMPLE}\n```").titles == {}
