"""Other programs' links and files. The texts from Light Up and pzprjs are as those programs wrote or accepted them."""

import re
from dataclasses import replace
from urllib.parse import quote

import pytest

from solver import Board, BoardError
from solver.formats import WRITERS, Parsed, is_link, parse, to_puzzlink
from tests.support import EXAMPLE

LINK = "https://puzz.link/p?akari/4/4/i5bh.k"
WRAPPED = {
    "sentence": f"Try {LINK}, and tell me.",
    "full stop": f"Try {LINK}.",
    "brackets": f"An easy one ({LINK}).",
    "markdown": f"---\n**[Akari]({LINK})**\n---",
    "japanese": f"問題は{LINK}です。",
    "game ID": "Try 4x4:c0a1dBe.",
    "url file": f"[InternetShortcut]\r\nURL={LINK}\r\nIconFile=https://puzz.link/favicon.ico\r\n",
    "desktop file": "[Desktop Entry]\nType=Link\nURL[$e]=https://example.org/puzzles/js/lightup.html#4x4:c0a1dBe\n",
    "webloc file": (
        '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" '
        '"http://www.apple.com/DTDs/PropertyList-1.0.dtd">\n<plist version="1.0">\n<dict>\n\t<key>URL</key>\n'
        "\t<string>https://puzz.link/p?type=editor&amp;akari/4/4/i5bh.k</string>\n</dict>\n</plist>\n"
    ),
    "redirect": f"https://example.org/url?q={quote(LINK, safe='')}&sa=D",
    "two redirects": "https://example.org/?u=" + quote(f"https://example.com/?q={quote(LINK, safe='')}", safe=""),
    "kanpen": "http://www.kanpen.net/bijutsukan.html?problem=4/4/._._._0_/._1_._._/._._5_._/._._._._//",
    "kanpen with pzpr's cells": "http://www.kanpen.net/bijutsukan.html?pzpr=/4/4/i5bh.k",
    "its own label": f"[{LINK}]({LINK})",
    "a label that is cut short": f"[{LINK[:-4]}...]({LINK})",
    "html": f'<a href="{LINK}">{LINK}</a>',
    "a chat's preview": f"<{LINK}|{LINK}>",
    "url file with a base": f"[DEFAULT]\nBASEURL={LINK}\n[InternetShortcut]\nURL={LINK}",
    "tracking query": f"{LINK}?utm_source=chat",
    "a spreadsheet's field": f"1,{LINK},2",
    "no host": "akari/4/4/i5bh.k",
    "puzzles-web": "https://example.org/lightup?id=4x4%3Ac0a1dBe",
    "android": "sgtpuzzles:lightup:4x4:c0a1dBe",
    "beside the typed board": f"From {LINK}\n{EXAMPLE}",
}

SAVE_FILE = """SAVEFILE:41:Simon Tatham's Portable Puzzle Collection
VERSION :1:1
GAME    :8:Light Up
PARAMS  :10:4x4b20s0d0
CPARAMS :10:4x4b20s0d0
DESC    :7:c0a1dBe
NSTATES :1:9
STATEPOS:1:8
MOVE    :4:L0,0
MOVE    :4:I2,0
MOVE    :4:I3,3
MOVE    :4:L3,3
RESTART :7:c0a1dBe
MOVE    :4:L0,1
MOVE    :4:I1,2
SOLVE   :41:S;L0,0;L0,1;I1,0;L1,3;I2,0;L2,1;I3,1;L3,2
"""


def ruled(*rows):
    rule = "+-" * len(rows[0]) + "+\n"
    return rule + "".join(f"|{'|'.join(row)}|\n{rule}" for row in rows)


def marked(rows):
    return Board.from_marked(rows.split())


@pytest.mark.parametrize("form", WRAPPED)
def test_a_link_is_found(form):
    assert replace(parse(WRAPPED[form]), titles={}) == Parsed([EXAMPLE])


def test_a_last_block_is_not_a_full_stop():
    assert (
        Board.parse("https://puzz.link/p?akari/2/1/g.") == Board.parse("See puzz.link/p?akari/2/1/g..") == marked(".#")
    )


def test_kanpen_gives_rows_before_columns():
    assert Board.parse("http://www.kanpen.net/bijutsukan.html?problem=2/3/._._0_/5_._._//") == marked("..0 #..")


def test_what_is_meant_as_a_link():
    assert all(map(is_link, [LINK, "4x4:c0a1dBe", "https://example.org", WRAPPED["sentence"]]))
    assert not any(map(is_link, ["photo.jpg", "scans/7/7/a.png", "my 7x7#1.png", "1x1#"]))


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (LINK.replace("akari/", "akari/v:/"), "the link asks for variant rules"),
        ("https://puzz.link/p?v:/pzprv3/lightup/4/4/...0/.1../..-./....//", "the link asks for variant rules"),
        (f"pzprv3\nlightup\n4\n4\n. . . 0\n. 1 . .\n. . - .\n. . . .\n{EXAMPLE}", "line 9 is no part"),
        (f"{EXAMPLE}\n2x2:d", "the link on line 5 holds another board"),
        (f"{LINK}\nhttps://example.org/page", "the link on line 2 holds no puzzle"),
    ],
)
def test_what_is_left_out_is_said(text, warning):
    parsed = parse(text)
    assert parsed.boards == [EXAMPLE] and [given[: len(warning)] for given in parsed.warnings] == [warning]


def test_marks_are_written_as_pzprjs_writes_them():
    board = marked("*+.0 .1.. ..#. ....")
    assert WRITERS["pzprv3"](board) == "pzprv3\nlightup\n4\n4\n# + . 0 \n. 1 . . \n. . - . \n. . . . "
    assert WRITERS["puzzlink"](board) == (
        "https://puzz.link/p?type=player&pzprv3/lightup/4/4/"
        "%23%20%2B%20.%200%20/.%201%20.%20.%20/.%20.%20-%20.%20/.%20.%20.%20.%20//"
    )
    assert to_puzzlink(board) == WRITERS["puzzlink"](EXAMPLE) == LINK


def test_what_follows_the_cells_of_a_pzprv3_file_is_left():
    text = 'pzprv3\nlightup\n1\n2\n0 - \n- . \n\nhistory:{\n "type": "pzpr",\n "version": 0.4\n}'
    assert Board.parse(text) == marked("0#")


def test_tathams_copy():
    copied = ruled("L.x0", ".1 .", ". #.", "...L")
    assert Board.parse(copied) == Board.parse(copied.replace("\n", "\r\n")) == marked("*.+0 .1.. ..#. ...*")
    assert Board.parse(f"Stuck here:\n{ruled('x1 ', '   ')}") == marked("+1. ...")


def test_a_ruled_grid_with_dots_and_no_lamp_was_typed():
    assert Board.parse(ruled("...0", ".1..", "..x.", "....")) == EXAMPLE


@pytest.mark.parametrize(
    ("position", "rows"),
    [
        (1, "...0 .1.. ..#. ...."),
        (5, "*.+0 .1.. ..#. ...*"),
        (6, "...0 .1.. ..#. ...."),
        (8, "...0 *1.. .+#. ...."),
        (9, "*++0 .1*+ .+#* .*.."),
    ],
)
def test_tathams_save_file_gives_the_position_saved(position, rows):
    assert Board.parse(SAVE_FILE.replace("STATEPOS:1:8", f"STATEPOS:1:{position}")) == marked(rows)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SAVE_FILE.replace("8:Light Up", "5:Mines"), "another puzzle (Mines)"),
        ("sgtpuzzles:mines:4x4:p", "another puzzle (mines)"),
        ("https://example.org/loopy?id=4x4:p", "another puzzle (loopy)"),
        ("https://example.org/penpa-edit/#m=solve&p=1VXfb+I4", "a Penpa+ link"),
        ("2\n2\n. 5 \n. . ", "a Pencilbox file"),
        (SAVE_FILE.partition("RESTART")[0], "the save file is cut short"),
        (SAVE_FILE.replace("L0,0", "L3,0"), "a move that cannot be made ('L3,0')"),
        ("http://www.kanpen.net/nurikabe.html?problem=1/1/._//", "another puzzle (nurikabe)"),
        ("http://www.kanpen.net/bijutsukan.html?problem=2/2/._._/", "describes 2 cells where its size needs 4"),
        ("http://www.kanpen.net/bijutsukan.html?problem=1/2/._7_/", "the link holds '7'"),
        ("https://puzz.link/p?pzprv3/lightup/2/2/.%20.%20", "the cells do not fill the stated 2x2"),
        (f"{LINK}\nOr {LINK[:-3]} perhaps", "line 2: it describes 8 cells"),
    ],
    ids=lambda value: value[-30:],
)
def test_errors(text, message):
    with pytest.raises(BoardError, match=re.escape(message)):
        parse(text)


def test_a_file_with_too_few_rows_is_refused_at_the_line_that_states_them():
    with pytest.raises(BoardError, match="line 3"):
        parse("pzprv3\nlightup\n3\n2\n. . \n. . \n")
