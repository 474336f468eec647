import pytest

from solver import Board
from solver.formats import HOLDS_MARKS, parse_board
from tests.support import EXAMPLE

PLAYED = "*+.0\n.1..\n..#.\n...."


@pytest.mark.parametrize("form", sorted(HOLDS_MARKS))
def test_marks_are_carried_only_when_asked(akari, form):
    run = akari("read", "-", "--format", form, "--marks", stdin=PLAYED)
    assert (parse_board(run.out), run.err) == (Board.parse(PLAYED), "")
    assert parse_board(akari("read", "-", "--format", form, stdin=PLAYED).out) == EXAMPLE


def test_a_form_that_cannot_hold_marks_says_so(akari):
    run = akari("read", "-", "--format", "tatham", "--marks", stdin=PLAYED)
    assert (run.code, run.out) == (0, "4x4:c0a1dBe\n") and "tatham format cannot hold marks" in run.err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(akari, encoding):
    text = "Rätsel für heute\n" + str(EXAMPLE).replace(".", "·")
    assert akari("read", "-", stdin=text.encode(encoding)).out == f"{EXAMPLE}\n"


def test_the_parsers_warning_reaches_the_user(akari):
    run = akari("solve", "https://puzz.link/p?akari/v:/4/4/i5bh.k", "--json")
    (warning,) = run.results[0]["warnings"]
    assert "variant" in warning and run.err == f"akari: {warning}\n"


@pytest.mark.parametrize("language", ["en", "uz"])
@pytest.mark.parametrize("row", ["{}-qator", "Qator {}"])
def test_a_table_in_uzbek_reads_as_an_english_one(akari, row, language):
    cells = ["chiroq | | | 0", " | 1 | |", " | | Blok |", " | | |"]
    rows = [f"| {row.format(number)} | {each} |" for number, each in enumerate(cells, 1)]
    text = "\n".join(["Qora devor", "| | 1-ustun | 2-ustun | 3-ustun | 4-ustun |", "|---|---|---|---|---|", *rows])
    run = akari("read", "-", "--marks", "--lang", language, stdin=text)
    assert (run.out, run.err) == ("*..0\n.1..\n..#.\n....\n", "")
