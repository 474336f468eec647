"""A solved board may have doubtful cells. Nothing that is said of it may be true only if they are as guessed."""

from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import akari_lens
from akari_lens import playing
from akari_lens.asking.inputs import from_file
from akari_lens.commands.check import Check
from akari_lens.commands.hint import Hint
from akari_lens.driver import typed
from solver import Board, solve
from solver.making import unique_puzzle
from solver.rules import is_solution
from tests.support import EXAMPLE, EXAMPLE_LAMPS, as_cells, brute_force
from vision import pipeline
from vision.trust.found import Question

ANY_VALUE = ".#01234"


def doubting(found, *cells):
    return replace(found, doubtful=list(cells), doubts=[Question(cell, [], [found.board[cell], "."]) for cell in cells])


def doubted(text, *cells):
    found = doubting(typed(Board.from_marked(text.split()), 10), *cells)
    assert found.status == "solved"
    return found


@pytest.fixture
def unsure_of_a_block(monkeypatch):
    decided = pipeline._decided

    def in_doubt(*arguments, **keywords):
        verdict = decided(*arguments, **keywords)
        return replace(verdict, found=doubting(verdict.found, (2, 2)))

    monkeypatch.setattr(pipeline, "_decided", in_doubt)


@pytest.mark.usefixtures("unsure_of_a_block")
class TestInAPicture:
    def test_solve_gives_solid_lamps_and_one_quiet_word(self, akari):
        run = akari("solve", "wood.jpg", "--no-image")
        said = "Could not read row 3 column 3, which makes no difference to the lamps."
        assert (run.code, run.out) == (0, f"wood.jpg: 4x4, solved\n*..0\n.1*.\n..#*\n.*..\n{said}\n")
        (board,) = akari_lens.solve("wood.jpg").boards
        drawn = {figure.sprite: sorted(figure.cells) for figure in board.figures() if figure.cells}
        assert (drawn, board.questions) == ({"lamp": EXAMPLE_LAMPS, "doubt": [(2, 2)]}, [])

    def test_it_is_not_graded(self, akari):
        (board,) = akari("solve", "wood.jpg", "--difficulty", "--json").boards
        assert board["status"] == "solved" and "difficulty" not in board and "no grade" in board["summary"]

    def test_what_needs_every_cell_asks(self, akari):
        for command in (["read"], ["book", "-o", "club.pdf"]):
            run = akari(*command, "wood.jpg", "--json")
            (board,) = run.boards
            assert (run.code, board["status"], board["questions"][0]["cell"]) == (1, "uncertain", [2, 2])
        assert "was not read surely" in akari("solve", "4x4:c0a1dBe", "--known", "wood.jpg").err
        with pytest.raises(akari_lens.AkariError, match="no puzzle is fit"), pytest.warns(match="uncertain"):
            akari_lens.book("wood.jpg", "club.pdf")

    def test_the_page_opens_it_as_solved(self, folder):
        (board,) = playing.call("read", {}, from_file("wood.jpg"))["boards"]
        assert (board["status"], board["doubtful"], board["questions"]) == ("solved", [[2, 2]], [])


def test_a_hint_passes_over_a_doubtful_clue():
    (step,) = Hint().answer(doubted(str(EXAMPLE)), 10).steps
    assert step.because == [(0, 3)]
    hints = Hint().answer(doubted("2.# ... #.0", (0, 0)), 10)
    assert hints.status == "solved" and (0, 0) not in hints.steps[0].because


def test_a_hint_asks_only_when_no_step_is_left():
    hints = Hint().answer(doubted(".#.", (0, 1)), 10)
    assert (hints.status, hints.steps, [each.cell for each in hints.questions]) == ("uncertain", [], [(0, 1)])
    assert "depends on what could not be read at row 1 column 2" in hints.summary
    found = doubted(".#.#.", (0, 1))
    assert [step.lamps for step in Hint(steps=3).answer(found, 10).steps] == [[(0, 4)]]
    assert [Hint(steps=steps).answer(found, 10).status for steps in (1, 3, None)] == ["solved", "solved", "uncertain"]
    for command in (Hint(steps=3), Hint(steps=None), Hint(crux=True)):
        said = " ".join(command.answer(found, 10).sentences(has_picture=False))
        assert said.endswith("correct that first.") and "routine" not in said and "Complete" not in said


def test_a_play_obeys_the_same_rules():
    play = {"cells": [".#."], "doubtful": [[0, 1]]}
    assert as_cells(playing.call("solve", play)["lamps"]) == [(0, 0), (0, 2)]
    hint = playing.call("hint", play | {"crux": True})
    assert (hint["status"], hint["steps"], hint["is_routine"]) == ("uncertain", [], False)
    assert playing.call("check", play)["summary"] == "Right so far: 2 to 3 cells are still dark."
    assert playing.call("check", play | {"cells": [".4."]})["status"] == "uncertain"  # and not called faulty


def test_check_gives_no_reason_that_passes_through_a_doubtful_cell():
    board = str(EXAMPLE.changed({(0, 0): "*", (2, 0): "*"}))
    reasons = [
        [each.kind for each in Check().answer(doubted(board, *cells), 10).mistakes]
        for cells in ([], [(1, 0)], [(2, 0)])
    ]
    assert reasons == [["shines-wrongly"], ["wrong-lamp"], []]


# Against brute force


@cache
def solutions(board):
    return brute_force(board)


def versions(board, doubtful, values=ANY_VALUE):
    puzzle = Board(board.rows)
    return [puzzle.changed(dict(zip(doubtful, each, strict=True))) for each in product(values, repeat=len(doubtful))]


@st.composite
def games(draw, sizes, marks):
    """A puzzle with one solution, some doubtful cells, and marks drawn from those for a lamp's cell or for another."""
    rng = Random(draw(st.integers(0, 10**6)))
    height, width = rng.choice(sizes)
    if height * width > 12:
        board = unique_puzzle(rng, height, width)
    else:
        tries = (
            Board(tuple("".join(rng.choices("........##0112", k=width)) for _ in range(height))) for _ in range(9999)
        )
        board = next(each for each in tries if solve(each).status == "solved" and each.open_cells())
    lamps = solve(board).lamps
    played = board.changed({cell: rng.choice(marks[cell not in lamps]) for cell in board.open_cells()})
    return doubting(typed(played, 10), *rng.sample(list(product(range(height), range(width))), rng.randint(1, 2)))


SMALL = [(3, 3), (3, 4), (2, 5), (4, 3)]
RIGHT_MARKS = ("....*", ".....+")


@settings(max_examples=150)
@given(games(SMALL, RIGHT_MARKS))
def test_every_step_holds_whatever_the_doubtful_cells_are_and_none_is_kept_back(found):
    doubtful = set(found.doubtful)
    lamps, crosses = set(found.board.lamps) - doubtful, set(found.board.crosses) - doubtful
    every = [each for board in versions(found.board, found.doubtful) for each in solutions(board)]
    fitting = [each for each in every if lamps <= each and not crosses & each]
    hints = Hint(steps=None).answer(found, 10)
    for step in hints.steps:
        assert step.has_move and doubtful.isdisjoint(step.lamps + step.crosses + step.because)
        assert all(each.issuperset(step.lamps) and each.isdisjoint(step.crosses) for each in fitting)
        lamps.update(step.lamps)
        crosses.update(step.crosses)
    assert (hints.status == "solved") == (sorted(hints.shown.lamps) == found.lamps)
    if hints.status != "solved":
        sure = found.board.changed(dict.fromkeys(doubtful, "#"))
        left = set(sure.open_cells()).difference(lamps, crosses, *map(sure.seen_from, lamps))
        assert all({cell in each for each in fitting} == {True, False} for cell in left)


@settings(max_examples=40)
@given(games([(6, 6), (7, 7)], RIGHT_MARKS))
def test_patterns_and_what_ifs_hold_too(found):
    from solver.tutor.theory import Theory

    lamps, crosses = (marks.difference(found.doubtful) for marks in (found.board.lamps, found.board.crosses))
    theories = [Theory(board, float("inf")) for board in versions(found.board, found.doubtful, ".#")]
    for step in Hint(steps=None).answer(found, 10).steps:
        for theory in theories:
            assert all(theory.solution(lamps, crosses | {cell}) is None for cell in step.lamps)
            assert all(theory.solution(lamps | {cell}, crosses) is None for cell in step.crosses)


@settings(max_examples=200)
@given(games([*SMALL, (5, 5)], RIGHT_MARKS) | games(SMALL, ("..**+", "....+*")))
def test_check_is_true_of_every_board_that_has_those_lamps(found):
    checked = Check().answer(found, 10)
    lamps = checked.believed.lamps
    wrong = (found.board.lamps - set(found.lamps)) | (found.board.crosses & set(found.lamps))
    assert {each.cell for each in checked.mistakes} == wrong.difference(found.doubtful)
    for board in versions(found.board, found.doubtful):
        for mistake in checked.mistakes:
            assert not set(mistake.others) & set(found.doubtful)
            assert mistake.kind != "shines-wrongly" or set(mistake.others) <= set(board.seen_from(mistake.cell))
        if is_solution(board, found.lamps) and not checked.mistakes:
            dark = set(board.open_cells()).difference(lamps, *map(board.seen_from, lamps))
            assert set(checked.dark_cells) <= dark <= {*checked.dark_cells, *checked.maybe_dark}
            assert checked.dark in (None, len(dark)) and checked.complete == (not dark)
