"""The grammar of typed tables: titles, labels, gaps and spare lines."""

import os
import re
from dataclasses import replace

import pytest

from akari_lens.languages import catalogues
from solver import Board, BoardError
from solver.formats import Parsed, parse
from tests.solver.typings import typing
from tests.support import EXAMPLE, records

PLAIN = "...0\n.1..\n..#.\n....\n"
SPACED = ". . . 0\n. 1 . .\n. . # .\n. . . .\n"
SHEET = ",,,0\n,1,,\n,,#,\n,,,\n"
DOTTED = SPACED.replace(" ", ",")
SEVEN = [Board(tuple(each["rows"])) for each in records("tatham.jsonl") if list(map(len, each["rows"])) == [7] * 7]
TALL = "#..1... ......2 ..0.... ....#.. .1..... .....2. ..#.... ....1.. 3...... ...#...".split()  # noqa: SIM905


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
    "a number": "12\n" + PLAIN + "# 123",
    "a padded number": "2024,,,\n" + DOTTED,
    "a short padded title": "Q1,,,\n" + SHEET,
    "notes beside the rows": ",,,0,,Notes\n,1,,,,\n,,#,,,# is a wall\n,,,,,",
    "spare fields round dots": ",,,,,\n," + DOTTED.replace("\n", ",\n,") + ",,,,",
    "a gap in a square": "...0\n.1..\n\n..#.\n....",
    "a title of short words": "by Jo,,,\n" + SHEET,
    "a time and a score": "12:45\n" + PLAIN + "3/10",
    "bullets": each_row("* {}"),
    "line breaks of HTML": each_row("{}<br>").replace("\n", ""),
    "line separators": PLAIN.replace("\n", "\u2028"),
    "a list on one line": str(list(EXAMPLE.rows)),
    "slashes": "/".join(EXAMPLE.rows),
    "a list of lists": "\n".join(f"{list(row)}," for row in EXAMPLE.rows),
    "exponents": ",,,0E+00\n,1.00E+00,,\n,,#,\n,,,",
    "decimal commas": ";;;0,0\n;1,00;;\n;;#;\n;;;",
    "a size before an empty row": f"Akari,,,\n4x4,,,\n{SHEET}",
}


@pytest.mark.parametrize("table", TABLES)
def test_titles_and_labels_are_left_out(table):
    assert replace(parse(TABLES[table]), titles={}) == Parsed([EXAMPLE])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("wall,,,\n,2,,\n,,,\n,,0,0", "#... .2.. .... ..00"),
        ("\n".join([*TALL[:2], "", *TALL[2:]]), " ".join(TALL)),
        (",A,B,C,D\n1.0,,,,1.0\n\n2.0,,,,\n3.0,,#,,\n4.0,,,,\n5.0,0.0,,,", "...1 .... .#.. .... 0..."),
        ("#101\n.1..\n..#.\n....", "#101 .1.. ..#. ...."),
        (",1,2\n1,,0\n2,,", ".0 .."),
        (",0,1,2,\n,,,,\n,,,,\n,,,,\n,,,,", ".012. ..... ..... ..... ....."),
        ("\t\t\n\t1\t\n\t\t", "... .1. ..."),
        ("Title\n4x3\n,,\n,1,\n,,\n,,", "... .1. ... ..."),
        (",,,\n,,2,\n,1,,\n,,,", ".... ..2. .1.. ...."),
        (",A,B,C,,\n1,,,,,\n2,,4,,,\n3,,,,,\n4,,,,,\n,,,,,", "... .4. ... ..."),
        ("1,,,\n2,#,,1\n3,,,\n4,,,", "... #.1 ... ..."),
        ("|-|-|-|\n|0|#|0|\n|-|1|-|", "... 0#0 .1."),
    ],
)
def test_rows_are_kept(text, rows):
    assert replace(parse(text), titles={}) == Parsed([Board(tuple(rows.split()))])


def as_sheet(board):
    return "".join(",".join(row).replace(".", "") + "\n" for row in board.rows)


def beside(between, form=str):
    return "\n".join(map(between.join, zip(*(form(board).split() for board in SEVEN[:2]), strict=True)))


@pytest.mark.parametrize(
    ("text", "line", "cause", "size"),
    [
        ("2024\n" + PLAIN, 1, "if this is no row", (5, 4)),
        (SHEET + ",,,\n" * 50, 4, "empty rows from here on", (54, 4)),
        (",,,\n" + SHEET, 5, "empty rows from here on", (5, 4)),
        (SHEET.replace("\n", ",\n"), 1, "empty column 5", (4, 5)),
        (",,,,\n,,,,0\n,,1,,\n,,,#,\n,1,,,", 1, "empty rows from here on", (5, 5)),
        ("0,,,\n,,,\n,#,,\n,,,\n,,,4\n,,,\n#,,,", 4, "parts two boards", (7, 4)),
        ("0,.,.,\n.,.,1,\n.,#,.,\n.,.,.,", 1, "empty column 4", (4, 3)),
        (beside("   "), 1, "side by side", (7, 14)),
        (beside(",,", as_sheet), 1, "side by side", (7, 15)),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_the_line_and_the_size_that_settles_it(text, line, cause, size):
    with pytest.raises(BoardError, match=f"^line {line}: .*{cause}.* put {size[0]}x{size[1]} above"):
        parse(text)
    (board,) = parse(f"{size[0]}x{size[1]}\n{text}").boards
    assert (board.height, board.width) == size


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("shaded,,,\n,,,0\n2,,,\n,,,#", "line 1: this may be a title, or row 1 with 'shaded' in column 1"),
        (",,,0\n,#REF!,,1\n,,#,\n,,,", "line 2, row 2, column 2: '#REF!' is no cell"),
        ("#1#0 first row\n.4..\n..#.\n....", "line 1: this may be a title"),
        ("...0\n.1..\nnote\n..#.\n....", "line 3: this may be a title"),
        ("Akari\n----\n" + PLAIN.replace(".", "-"), "line 2: if this is no row"),
        ("Puzzle 12,,,\n,,,\n" + SHEET, "line 2: if the empty rows from here on are spare"),
        ("4x4\n" + SHEET.replace("\n", ",\n"), "line 2: the board's 4x4 cells may lie in more than one place"),
        ("\n".join([*TALL[:5], "", *TALL[5:]]), "line 7: the gap above may lie within a board or part two"),
        ("\n\n".join(["........\n..1.....\n.....#..\n........"] * 2), "line 6: the gap above may lie within"),
        ("0x0\n,,\n,,", "line 1: the size is given as 0x0"),
        ("3x3\n||,", "line 1: the size is given as 3x3"),
        ("Chapter one\n\n* * *\n\nIt was a dark night", "line 3: this may be a board or just part of the text"),
        ("1...0\n2.1..\n3..#.\n4....", "line 1: the first column may be the rows' numbers"),
        ("A,B,C\n.,.,\n.,4,\n.,.,", "line 1: these 3 labels do not stand over"),
        ("Monday\n4 X 4\n\n", "line 2: this is a size, but no row follows it"),
        ("|  1  |\n|#    |\n|   0 |", "line 1: spaces cannot stand for open cells"),
        ("\n".join([*TALL, "#1abc0#"]), "line 11: this may be a title, or row 11 with 'a' in column 3"),
        ("|1|||\n||#||\n||||\n|||0|\n||||", "line 1: the outer bars may be a frame"),
        ("   ##   \n #    1 \n  1  2  ", "line 1: spaces cannot stand for open cells"),
        (SHEET.replace("#", "-"), "line 3, row 3, column 3: '-' among other open cells"),
        (".,.,.,0\n.,1,,.\n.,.,#,.\n.,.,.,.", "line 2, row 2, column 3: the field is empty"),
        ("wall,,\n,x,\n,,", "line 2, row 2, column 2: 'x' beside another kind of block"),
        ("*,,x,0\n,1,*,\n,,■,*\n,,,", "line 1, row 1, column 3: 'x' beside another kind of block"),
    ],
    ids=lambda value: value[:30],
)
def test_what_could_be_two_boards_is_refused(text, message):
    with pytest.raises(BoardError, match=f"^{re.escape(message)}"):
        parse(text)


@pytest.mark.parametrize("title", ["Black,,,\n" + SHEET, "shaded . . .\n" + SPACED, "#1.0 first row\n" + PLAIN])
def test_a_title_like_a_row_above_a_square_is_named(title):
    parsed = parse(title)
    assert (parsed.boards, parsed.warnings) == ([EXAMPLE], ["line 1 was read as a title, though it may be a row"])


@pytest.mark.parametrize(
    "text",
    [
        f"{PLAIN}----------\n{PLAIN}",
        f"{PLAIN}\n{PLAIN}".replace("\n", "\n\n"),
        f"{DOTTED},,,\n{DOTTED}",
        f"{SHEET}\n{SHEET}",
        f"4x4\n\n{PLAIN}\n4x4\n\n{PLAIN}",
        f"4x4\n{SHEET},,,\n4x4\n{SHEET}",
    ],
    ids=["a rule", "double spacing", "an empty row among dots", "a blank line", "size lines", "sizes in a sheet"],
)
def test_what_parts_two_boards(text):
    assert replace(parse(text), titles={}) == Parsed([EXAMPLE] * 2)


def test_a_title_in_the_empty_row_parts_a_spreadsheets_boards_whether_or_not_they_are_sound():
    boards = [SEVEN[0].changed({(0, 0): "4", (6, 6): "4"}), SEVEN[1].changed({(0, 0): "#", (6, 6): "#"})]
    with pytest.raises(BoardError, match="if this empty row parts two boards, type a title in it"):
        parse(",,,,,,\n".join(map(as_sheet, boards)))
    assert parse("Next,,,,,,\n".join(map(as_sheet, boards))).boards == boards


def test_a_size_joins_a_tall_boards_groups_of_rows():
    assert parse("\n".join(["10x7", *TALL[:5], "", *TALL[5:], "", PLAIN])).boards == [Board(tuple(TALL)), EXAMPLE]


def test_a_title_is_kept_but_a_fence_is_none():
    assert parse(f"Day 1 of 3\n{EXAMPLE}").titles == {1: "Day 1 of 3"}
    assert parse(f"```text\n{EXAMPLE}\n```").titles == {}


def test_no_typing_is_misread_and_only_a_doubtful_one_is_refused():
    """AKARI_TYPINGS says how many to try."""
    count = int(os.environ.get("AKARI_TYPINGS", 3000))
    read = 0
    for seed in range(count):
        text, boards, doubts = typing(seed)
        try:
            assert list(map(str, parse(text, catalogues()).boards)) == boards, seed
            read += 1
        except BoardError as error:
            assert doubts and str(error).startswith("line "), seed
    assert read > 0.8 * count
