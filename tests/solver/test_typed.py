"""The grammar of typed tables: titles, labels and gaps."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Board, BoardError, solve
from solver.formats import Parsed, judge, parse
from solver.formats.judge import is_symmetric
from tests.support import EXAMPLE, records

PLAIN = "...0\n.1..\n..#.\n....\n"
SPACED = ". . . 0\n. 1 . .\n. . # .\n. . . .\n"
SHEET = ",,,0\n,1,,\n,,#,\n,,,\n"
FAULTY = ".,.,.,0\n.,1,.,.\n.,.,#,.\n"
PUZZLES = [EXAMPLE, *(Board(tuple(record["rows"])) for record in records("tatham.jsonl") if len(record["rows"]) <= 10)]


def each_row(form):
    return "".join(form.format(row) + "\n" for row in EXAMPLE.rows)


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
    "a title of one word": "Monday,,,\n" + SHEET + "Source,,,",
    "a title that starts with a cell's word": "Block 3\n" + SPACED,
    "titles with space between": "Akari,,,\n,,,\nPuzzle 12,,,\n" + SHEET,
    "a quoted size": '"4x4","","",""\n' + SHEET,
    "a separator after every row": SPACED.replace(" ", ",").replace("\n", ",\n"),
    "a rule in a spreadsheet": "Akari\n-----\n" + SHEET,
    "bars and no frame": SHEET.replace(",", "|"),
    "Markdown with dashes": "|-|-|-|0|\n|---|---|---|---|\n|-|1|-|-|\n|-|-|#|-|\n|-|-|-|-|",
    "a size that settles the margins": "4x4\n" + SHEET + ",,,",
    "a fence": f"```text\n{PLAIN}```",
    "a quoted message": "Jo wrote:\n" + each_row("> > {}"),
    "a forum's tags": f"[code]{PLAIN.strip()}[/code]",
    "a fence on the rows' lines": f"```{PLAIN.strip()}```",
    "a list of code": each_row("- `{}`"),
    "a greeting and a farewell": f"Hi,\n\n{PLAIN}\n***\n\n+1\n:)\nJo",
    "a key": "# = wall\nX - block\n\n" + PLAIN,
    "a chat's sender": "[12/03/2025, 14:02] Aziz: " + PLAIN,
    "a date with slashes": "3/5/2025\n" + PLAIN,
    "Markdown's marks": "|.|.|.|**0**|\n|:-:|:-:|:-:|:-:|\n|.|**1**|.|.|\n|.|.|\\#|.|\n|.|.|.|.|",
    "emoji": "⬜⬜⬜0\ufe0f\u20e3\n⬜1\ufe0f\u20e3⬜⬜\n⬜⬜⬛⬜\n⬜⬜⬜⬜",
    "a drawn frame": "┌────┐\n" + each_row("│{}│") + "└────┘",
    "a Cyrillic keyboard": PLAIN.replace("#", "\N{CYRILLIC CAPITAL LETTER HA}"),
    "a size before an empty row": f"Akari,,,\n4x4,,,\n{SHEET}",
}


@pytest.mark.parametrize("table", TABLES)
def test_titles_and_labels_are_left_out(table):
    assert replace(parse(TABLES[table]), titles={}) == Parsed([EXAMPLE])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("wall,,,\n,2,,\n,,,\n,,0,0", "#... .2.. .... ..00"),
        ("#101\n.1..\n..#.\n....", "#101 .1.. ..#. ...."),
        (",1,2\n1,,0\n2,,", ".0 .."),
        (",0,1,2,\n,,,,\n,,,,\n,,,,\n,,,,", ".012. ..... ..... ..... ....."),
        ("\t\t\n\t1\t\n\t\t", "... .1. ..."),
        ("Title\n4x3\n,,\n,1,\n,,\n,,", "... .1. ... ..."),
        ("3x4\n0,.,.,\n.,.,4,\n.,#,.,", "0... ..4. .#.."),
        ("1,,,\n2,#,,1\n3,,,\n4,,,", "... #.1 ... ..."),
        ("|-|-|-|\n|0|#|0|\n|-|1|-|", "... 0#0 .1."),
    ],
)
def test_rows_are_kept(text, rows):
    assert replace(parse(text), titles={}) == Parsed([Board(tuple(rows.split()))])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (",,dark cell,2\n" + FAULTY.replace(".", ""), 1, "a title or a row"),
        ("shaded,,,\n,,,0\n2,,,\n,,,#", 1, "a title or a row"),
        ("#1#0 first row\n" + FAULTY.replace(",", ""), 1, "a title or a row"),
        (",,,\n,4,-,\n,,,\n,,,", 2, "an open cell or a block"),
        ("Chapter one\n\n* * *\n\nIt was a dark night", 3, "a board or just part of the text"),
        (",,,0\n,#REF!,,1\n,,#,\n,,,", 2, "a title or a row"),
        ("{code}...0\n.4..\n..#.\n....", 1, "a title or a row"),
        ("wall,,\n,x,\n,,", 2, "a block or a cross"),
    ],
)
def test_two_readings_are_refused_where_nothing_chooses(text, line, cause):
    with pytest.raises(BoardError, match=f"^line {line}, column [0-9]+: .*{re.escape(cause)}"):
        parse(text)


@pytest.mark.parametrize(
    ("text", "shapes", "warning"),
    [
        ("...0\n.1..\n\n..#.\n....", [(4, 4)], "line 4 was read as part of the board above it, in spite of the gap"),
        ("...0\n.1..\nnote\n..#.\n....", [(2, 4)] * 2, "line 3 was read as the title of another board"),
        (f"{PLAIN}\n{PLAIN}....", [(4, 4), (5, 4)], "line 6 was read as the start of another board"),
        ("oops\n.1..\n..#.\n....", [(3, 4)], "line 1 was read as a title, though it may be a row"),
        ("0,,,\n,,,\n,#,,\n,,,\n,,,4\n,,,\n#,,,", [(7, 4)], "line 4 is empty, and was read as a row of open cells"),
    ],
)
def test_the_likelier_reading_comes_with_a_warning(text, shapes, warning):
    parsed = parse(text)
    assert ([(board.height, board.width) for board in parsed.boards], parsed.warnings) == (shapes, [warning])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2024\n" + PLAIN, "line 1 may be a number"),
        ("12\n" + PLAIN, "line 1 may be a number"),
        ("# 123\n" + PLAIN, "line 1 may be a number"),
        ("2024,,,\n" + SPACED.replace(" ", ","), "line 1 may be a number"),
        (PLAIN + "1001", "line 5 may be a number"),
        ("Akari\n----\n" + PLAIN.replace(".", "-"), "line 2 may be an underline"),
        ("Q1,,,\n" + SHEET, "line 1 may be a title"),
        ("3,,,\n" + SHEET, "line 1 may be a number"),
        (",,,0,,Notes\n,1,,,,\n,,#,,,# is a wall\n,,,,,", "column 5 is empty"),
        ("Black,,,\n" + SHEET, "line 1 may be a title"),
        ("Puzzle 12,,,\n,,,\n" + SHEET, "line 2 is empty"),
        (SHEET + ",,,\n,,,", "line 6 is empty"),
        (SHEET + ",,,\n" * 996, "line 1000 is empty"),
        (SHEET.replace("\n", ",\n"), "column 5 is empty"),
        ("4x4\n" + SHEET.replace("\n", ",\n"), "column 5 is empty from line 2 on; the board's 4x4 cells may lie"),
        (SHEET.replace("\n", ",\n") + ",,,,", "line 5 is empty, column 5 is empty"),
        (".,.,.,0\n.,1,.,.\n.,.,#,.\n,,,", "line 4 is empty"),
        (".,.,.,0\n.,1,,.\n.,.,#,.\n.,.,.,.", "line 2 has an empty field"),
        (SHEET.replace("#", "-"), "each '-' from line 3 on was read as a block"),
        (",,dark cell,2\n" + SHEET, "line 1 was read as a title"),
        (SHEET + ",,,,last row", "line 5 was read as a title"),
        ("shaded . . .\n" + SPACED, "line 1 was read as a title"),
        ("shaded...\n" + PLAIN, "line 1 was read as a title"),
        ("#1#0 first row\n" + PLAIN, "line 1 was read as a title"),
        (PLAIN + "last: 1.1.", "line 5 was read as a title"),
    ],
    ids=lambda value: value[:40],
)
def test_the_reading_with_one_solution_is_taken_with_a_warning(text, cause):
    parsed = parse(text)
    (warning,) = parsed.warnings
    assert parsed.boards == [EXAMPLE] and warning.startswith(cause)


def test_a_last_column_left_empty_is_read_and_named():
    parsed = parse("0,.,.,\n.,.,1,\n.,#,.,\n.,.,.,")
    assert parsed.boards == [Board(("0...", "..1.", ".#..", "...."))] and "column 4 is empty" in parsed.warnings[0]


def test_labels_show_an_empty_column_of_a_faulty_puzzle():
    parsed = parse("A,B,C\n.,.,\n.,4,\n.,.,")
    assert parsed.boards == [Board(("...", ".4.", "..."))] and parsed.warnings


def test_a_faulty_square_is_not_cut_down_to_a_sound_oblong():
    parsed = parse("wall,,,\n,2,,\n,,,\n,,0,")
    assert parsed.boards == [Board(("#...", ".2..", "....", "..0."))] and "column 4 is empty" in parsed.warnings[0]


def test_a_faulty_square_is_not_cut_down_to_a_sliver():
    parsed = parse(",,,\n,,2,\n,1,,\n,,,")
    assert parsed.boards == [Board(("....", "..2.", ".1..", "...."))] and parsed.warnings


def test_margins_that_make_a_larger_square_of_a_faulty_puzzle_are_named():
    parsed = parse("4,,,0,\n,1,,,\n,,,,\n,,#,,\n,,,,")
    assert parsed.warnings[0].startswith("line 5 is empty, column 5 is empty")


@pytest.mark.parametrize(("between", "open_cell", "gutter"), [("", ".", "   "), (",", "", ",,"), ("\t", ".", "\t\t")])
def test_squares_side_by_side_are_two_boards(between, open_cell, gutter):
    boards = [board for board in PUZZLES if board.height == board.width == 7][:2]
    pairs = zip(*(board.rows for board in boards), strict=True)
    parsed = parse("\n".join(gutter.join(map(between.join, pair)).replace(".", open_cell) for pair in pairs))
    assert parsed.boards == boards and "side by side" in parsed.warnings[0]


def beside_each_other(boards, before="", after="", below=0):
    pairs = zip(*(as_sheet(board).split() for board in boards), strict=True)
    lines = [before + ",,".join(pair) + after for pair in pairs]
    return "\n".join(lines + ["," * lines[0].count(",")] * below)


@pytest.mark.parametrize("spare", [{"before": ","}, {"after": ","}, {"below": 1}, {"before": ",", "below": 3}])
def test_squares_side_by_side_are_found_among_spare_rows_and_columns(spare):
    boards = [
        Board((".01...", ".0....", "...21.", ".13...", "....#.", "...#1.")),
        Board(("....#.", ".0.1.2", "....#1", "11....", "2.1.0.", ".2....")),
    ]
    parsed = parse(beside_each_other(boards, **spare))
    assert parsed.boards == boards and "side by side" in parsed.warnings[0]


def test_squares_that_have_one_solution_together_too_are_not_joined_in_silence():
    boards = [board for board in PUZZLES if board.height == board.width == 7][:2]
    (warning,) = parse(beside_each_other(boards, below=1)).warnings
    assert warning.startswith("boards may stand side by side from line 1 on; the board was read as 8x15")


def test_a_wide_board_that_loses_a_column_still_says_so():
    parsed = parse(",,,0,,,,,0\n,1,,,,,1,,\n,,X,,,,,X,\n,,,,,,,,")
    assert parsed.boards[0].width == 8
    assert [warning.split(" from ")[0] for warning in parsed.warnings] == [
        "column 1 is empty",
        "boards may stand side by side",
    ]


@pytest.mark.parametrize("block", "■BX")
def test_an_x_beside_another_block_may_be_a_cross(block):
    parsed = parse(f"*,,x,0\n,1,*,\n,,{block},*\n,,,")
    assert parsed.boards[0].rows == ("..#0", ".1..", "..#.", "....")
    assert parsed.warnings == [f"line 1: 'x' beside '{block}' was read as a block; if it is a cross, type +"]
    assert parse("A,B,C,D\n" + SHEET.replace("#", "x")).warnings == []


def test_a_small_boards_words_are_cells_beside_a_large_board():
    large = next(board for board in PUZZLES if board.height == board.width == 10)
    parsed = parse(f"{as_sheet(large)}\nNext\n,,,\n,0,2,\n,0,wall,\n,,,")
    assert parsed.boards == [large, Board(("....", ".02.", ".0#.", "...."))]


def test_symmetry_chooses_between_two_sound_readings():
    puzzles = [board for board in PUZZLES if is_symmetric(board) and solve(with_open_row(board)).status == "solved"]
    assert puzzles
    for board in puzzles:
        assert parse(as_sheet(with_open_row(board))).boards == [board]


def with_open_row(board):
    return Board((*board.rows, "." * board.width))


def as_sheet(board):
    return "\n".join(",".join(row).replace(".", "") for row in board.rows)


def test_a_gap_parts_wide_boards_and_no_tall_one():
    wide = [board for board in PUZZLES if board.width > board.height][1:3]
    assert parse(f"{wide[0]}\n\n{wide[1]}").boards == wide
    tall = next(board for board in PUZZLES if (board.height, board.width) == (10, 7))
    assert parse(as_sheet(tall).replace("\n", "\n\n", 5).replace("\n\n", "\n", 4)).boards == [tall]


@given(st.lists(st.sampled_from([board for board in PUZZLES if board.height == board.width]), min_size=2, max_size=4))
def test_one_empty_row_parts_a_spreadsheets_boards(boards):
    width = max(board.width for board in boards)
    sheets = [as_sheet(Board(tuple(row.ljust(width, ".") for row in board.rows))) for board in boards]
    parsed = parse(f"\n{',' * (width - 1)}\n".join(sheets))
    assert parsed.boards == boards or (parsed.warnings and len({board.width for board in boards}) > 1)


def test_out_of_time_a_table_is_read_as_it_stands(monkeypatch):
    monkeypatch.setattr(judge, "WEIGHING_SECONDS", 0)
    parsed = parse(SHEET + ",,,")
    assert parsed.boards == [with_open_row(EXAMPLE)] and "time" in parsed.warnings[-1]


@pytest.mark.parametrize(
    "text",
    [
        f"{PLAIN}----------\n{PLAIN}",
        f"{PLAIN}\n{PLAIN}".replace("\n", "\n\n"),
        f"{SPACED}   \n{SPACED}".replace(" ", ","),
        f"{SHEET},,,\n{SHEET}",
        f"4x4\n\n{PLAIN}\n4x4\n\n{PLAIN}",
    ],
    ids=["a rule", "double spacing", "an empty row among dots", "an empty row in a spreadsheet", "size lines"],
)
def test_what_parts_two_boards(text):
    assert replace(parse(text), titles={}) == Parsed([EXAMPLE] * 2)


# Each style is what stands between cells, what stands for an open cell, and what frames a row.
STYLES = [("", ".", ""), ("", "-", ""), (" ", ".", ""), (",", ".", ""), (",", "", ""), ("\t", "", ""), ("|", " ", "|")]
TITLES = ["Akari", "Monday", "Puzzle 12", "No. 4", "2024", "1001", "#101", "12", "57", "01.02.2024", "Day 1 of 3"]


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
