"""Texts in which a line once changed the board, or was dropped, with nothing said."""

import pytest

from solver import BoardError
from solver.formats import parse
from tests.support import EXAMPLE


def test_numbers_are_not_taken_for_clues():
    with pytest.raises(BoardError, match="may be the rows' numbers"):
        parse("1...0\n2.1..\n3..#.\n4....")


def test_a_table_of_words_beside_its_link_is_read():
    (board,) = parse("https://puzz.link/p?akari/4/4/i5bh.k\nlamp,.,.,0\n.,1,lamp,.\n.,.,wall,.\n.,lamp,.,.").boards
    assert (board.rows, board.lamps) == (EXAMPLE.rows, {(0, 0), (1, 2), (3, 1)})


@pytest.mark.parametrize("more", [str(EXAMPLE), "4x4:c0a1dBe"])
def test_a_board_after_a_saved_file_is_not_dropped_in_silence(more):
    assert "line 6 is no part" in parse(f"pzprv3\nlightup\n1\n2\n. 1\n{more}").warnings[0]


def test_an_empty_field_between_cells_is_never_dropped_in_silence():
    (warning,) = parse(".,.,,3,.\n.,1,.,,.\n,.,#,.,.\n.,,.,.,.").warnings
    assert warning.startswith("line 1 has an empty field; the board was read as 4x4")


@pytest.mark.parametrize("text", ["4x4", "4x4\n\n\n", "4 X 4\n \n", "Monday\n4x4\n\n"])
def test_a_size_alone_is_no_board(text):
    with pytest.raises(BoardError, match="no row follows"):
        parse(text)


def test_the_empty_column_that_is_named_is_one_that_was_dropped():
    parsed = parse("0,,,,\n,,1,,\n,#,,,\n,,,,")
    assert [board.rows for board in parsed.boards] == [("0...", "..1.", ".#..", "....")]
    assert parsed.warnings[0].startswith("column 5 is empty")
