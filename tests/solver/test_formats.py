import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Board, BoardError
from solver.formats import HOLDS_MARKS, WRITERS, parse, to_puzzlink, to_tatham
from tests.support import EXAMPLE, as_cells, boards, parse_boards, played_boards, records

FORMS = {
    "plain": "...0\n.1..\n..#.\n....",
    "windows": "\ufeff...0\r\n.1..\r\n..#.\r\n....\r\n",
    "old mac": "...0\r.1..\r..#.\r....\r",
    "spaces": "  . . . 0\n  . 1 . .\n  . . # .\n  . . . .  ",
    "commas": ".,.,.,0,\n., 1, ., .\n.,.,X,.\n.,.,.,.",
    "quoted": '".",".",".","0"\n".","1",".","."\n".",".","B","."\n".",".",".","."',
    "spreadsheet": "\t\t\t0\n\t1\t\t\n\t\t#\t\n\t\t\t\n",
    "semicolons": ";;;0\n;1;;\n;;x;\n;;;\n",
    "bars": "|.|.|.|0|\n|.|1|.|.|\n|.|.|#|.|\n|.|.|.|.|",
    "ruled": "+--+--+\n| | | |0|\n+--+--+\n| |1| | |\n| | |#| |\n| | | | |\n+--+--+",
    "blank lines": "\n\n...0\n\n.1..\n\n..#.\n\n....\n\n",
    "one blank line": "...0\n.1..\n\n..#.\n....",
    "title": "Puzzle #12 (easy)\n\n...0\n.1..\n..#.\n....\nfrom page 3",
    "numbered title": "No. 4\n...0\n.1..\n..#.\n....",
    "bare number": "#57\n...0\n.1..\n..#.\n....",
    "size line": "4x4\n...0\n.1..\n..#.\n....",
    "size line apart": "4 x 4\n\n...0\n.1..\n..#.\n....",
    "autocorrected": "…0\n.\uff11..\n..#.\n….",
    "on one line": "...0 .1.. ..#. ....",
    "markdown": "|.|.|.|0|\n|-|-|-|-|\n|.|1|.|.|\n|.|.|#|.|\n|.|.|.|.|\n----",
    "with its source": "...0\n.1..\n..#.\n....\nhttps://example.org/puzzles",
    "a clue with no count": "...0\n.1..\n..?.\n....",
    "janko": "4 4\n- - - 0\n- 1 - -\n- - x -\n- - - -",
    "pzprv3": "pzprv3\nlightup\n4\n4\n. . . 0 \n. 1 . . \n. . - . \n. . . . \n",
    "pzprv3 in a line": "pzprv3/lightup/4/4/. . . 0 /. 1 . . /. . - . /. . . . /",
    "puzz.link": " https://puzz.link/p?akari/4/4/i5bh.k\n",
    "pzv": "http://pzv.jp/p.html?lightup_edit/4/4/i5bh.k",
    "editor": "pzplus.tck.mn/p?type=editor&bijutsukan_play/v:/4/4/i5bh.k",
    "tatham": "4x4b20s4d0:c0a1dBe",
    "tatham link": "https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/lightup.html#4x4%3Ac0a1dBe",
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_the_example(form):
    assert Board.parse(FORMS[form]) == EXAMPLE


@pytest.mark.parametrize("text", ["*+.0", "1 4\no + - 0", "pzprv3\nlightup\n1\n4\n# + . 0"])
def test_marks(text):
    assert Board.parse(text) == Board(("...0",), frozenset({(0, 0)}), frozenset({(0, 1)}))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("...0\n.7..", "line 2, row 2, column 2: '7' is no cell"),
        ("..Z0\n.1..", "line 1, row 1, column 3: 'Z' is no cell"),
        ("...0\n.1.\n....", "line 2: this row has 3 cells where others have 4"),
        ("Title\n. O\n. .", "line 2, row 1, column 2: 'O' may be a zero or a lamp"),
        ("..#\n.x.", "line 2, row 2, column 2: 'x' beside another kind of block may be a block or a cross"),
        (". -\n. .", "line 1, row 1, column 2: '-' among other open cells"),
        ("5 4\n- - - 0\n- 1 - -", "line 1: the size is given as 5x4"),
        ("pzprv3\nnurikabe\n1\n1\n.", "another puzzle (nurikabe)"),
        ("...0\n.1..\nl.l1\n..#.", "line 3, row 3, column 1: 'l' is no cell"),
        ("...0\n.1..\n.... (last row)", "line 3: this may be a title, or row 3"),
        ("...0\n.1.\n....\n4x4:c0a1dBe", "line 2: this row"),
        ("   0\n 1  \n  # ", "spaces cannot stand for open cells"),
        (",,,0\n,12,,\n,,#,", "line 2, row 2, column 2: '12' is no cell"),
        ("Akari\n,A,B,C\n1,,,\n2,,1,#REF!\n3,,,", "line 4, row 2, column 3: '#REF!' is no cell"),
        (";;;0\n;1;;\n;;õ;\n;;;", "line 3, row 3, column 3: 'õ' is no cell; if the file is in Windows-1251"),
        ("hello there", "holds no board"),
        ("https://puzz.link/p?nurikabe/4/4/i5bh.k", "another puzzle (nurikabe)"),
        ("https://puzz.link/p?akari/4/4/i5b", "describes 8 cells where its size needs 16"),
        ("https://puzz.link/p?akari/99999/99999/z", "at most 256x256"),
        ("https://example.org/puzzles/js/mines.html#4x4:p", "another puzzle (mines)"),
        ("https://example.org/page", "never fetched"),
        ("7x7b20s4d0#12345", "random seed"),
        ("." * 1_000_001, "over 1,000,000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_say_what_and_where(text, message):
    with pytest.raises(BoardError, match=re.escape(message)):
        Board.parse(text)


def test_several_boards():
    assert parse_boards(f"{EXAMPLE}\n\n{EXAMPLE}") == [EXAMPLE] * 2
    assert parse_boards(f"4x4:c0a1dBe\n{to_puzzlink(EXAMPLE)}") == [EXAMPLE] * 2
    assert parse_boards(f"Board 1 of ../../a.b\n{EXAMPLE}\n\nBoard 2 of {'../' * 20}a.b\n{EXAMPLE}") == [EXAMPLE] * 2


def test_links_checked_against_the_real_programs():
    for record in records("formats.jsonl"):
        board = Board(tuple(record["rows"]))
        assert (to_puzzlink(board), Board.parse(record["puzzlink"])) == (record["puzzlink"], board)
        if record["tatham"]:
            assert (to_tatham(board), Board.parse(record["tatham"])) == (record["tatham"], board)


@given(boards(60))
def test_links_round_trip(board):
    assert Board.parse(to_puzzlink(board)) == Board.parse(to_tatham(board)) == board


@given(played_boards(), st.sampled_from(sorted(WRITERS)), st.sampled_from(["\n", "\r\n"]))
def test_what_is_written_reads_back(board, form, line_end):
    parsed = parse((WRITERS[form](board) + "\n").replace("\n", line_end))
    assert (parsed.boards, parsed.warnings) == ([board if form in HOLDS_MARKS else Board(board.rows)], [])


@given(st.lists(played_boards(), min_size=2, max_size=3), st.sampled_from(sorted(HOLDS_MARKS)), st.data())
def test_several_written_boards_read_back(several, form, data):
    name = data.draw(st.sampled_from(["page.pdf", "....", "a,b,c", "2024", "wall", "1 2 3"]))
    layout = "Board {} of {}\n{}\n\n" if form == "text" else "{2}\n"
    text = "".join(layout.format(number, name, WRITERS[form](board)) for number, board in enumerate(several, 1))
    assert parse_boards(text) == several


@given(st.lists(played_boards(), min_size=1, max_size=3), st.sampled_from(["Board {} of a.pdf", "Maydon {} — a.pdf"]))
def test_what_the_first_release_wrote_without_sizes_reads_back(several, title):
    text = "".join(f"{title.format(number)}\n{board}\n\n" for number, board in enumerate(several, 1))
    assert parse_boards(text) == several


def test_a_row_like_a_number_is_written_under_a_size_line():
    assert WRITERS["text"](Board(("101", "...", "...", "..."))) == "4x3\n101\n...\n...\n..."
    assert WRITERS["text"](EXAMPLE) == str(EXAMPLE)


@pytest.mark.parametrize("record", records("typed.jsonl"), ids=lambda record: record["id"])
def test_texts_that_are_easily_misread(record):
    try:
        boards = parse_boards(record["text"])
    except BoardError as error:
        assert record.get("or_refused") and re.match(r"line [0-9]|it is a (Penpa\+ link|Pencilbox file)", str(error))
    else:
        marks = [frozenset(as_cells(record.get(kind, []))) for kind in ("lamps", "crosses")]
        assert boards == [Board(tuple(rows), *marks) for rows in record.get("boards") or [record["rows"]]]


@st.composite
def damaged_forms(draw):
    text = draw(st.sampled_from(list(FORMS.values())))
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        patch = draw(st.text(max_size=3) | st.text('.#0459x/:,|\t\n -"²٣', max_size=6))
        text = text[:at] + patch + text[at + draw(st.integers(0, 12)) :]
    return text


@given(damaged_forms() | st.text())
def test_any_text_gives_boards_or_a_board_error(text):
    with suppress(BoardError):
        assert all(Board.parse(WRITERS["text"](board)) == board for board in parse_boards(text))
