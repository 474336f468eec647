import math
from unittest.mock import Mock

from hypothesis import assume, example, given, settings

from solver import Board, solve
from solver.tutor import mends
from solver.tutor.draft import Draft, plain_blocks
from solver.tutor.mends import looseness
from tests.support import boards, brute_force, records

NEVER = math.inf


def without_clues(board):
    return board.changed(dict.fromkeys(board.clues(), "#"))


@settings(max_examples=150)
@given(boards())
@example(Board(("..", "..")))
@example(Board(("..#", "...", "#..")))
def test_loose_cells_and_mends_agree_with_brute_force(board):
    solutions = brute_force(board)
    assume(len(solutions) > 1)
    found = looseness(board, [], NEVER)
    assert set(found.cells) == set.union(*solutions) - set.intersection(*solutions)
    assert 1 <= len(found.mends) <= 3 and not found.is_cut_short
    assert all(len(brute_force(board.changed(dict(mend)))) == 1 for mend in found.mends)

    counts = [[len(lamps.intersection(board.sides(block))) for block in plain_blocks(board)] for lamps in solutions]
    clues_can_do_it = any(counts.count(each) == 1 for each in counts)
    assert clues_can_do_it == all(board[cell] == "#" for mend in found.mends for cell, _value in mend)
    if any(column.count(count) == 1 for column in zip(*counts, strict=True) for count in column):
        assert len(found.mends[0]) == 1


def test_a_mend_is_no_longer_than_the_clues_that_were_taken_away_and_has_none_to_spare():
    mended = 0
    for puzzle in records("tatham.jsonl")[::30]:
        board = Board(tuple(puzzle["rows"]))
        draft = without_clues(board)
        for mend in looseness(draft, [], NEVER).mends:
            assert len(mend) <= len(board.clues()) and solve(draft.changed(dict(mend))).status == "solved"
            assert all(solve(draft.changed(dict(set(mend) - {clue}))).status == "multiple" for clue in mend)
            mended += 1
    assert mended >= 10


def test_what_the_deadline_cuts_short_is_said(monkeypatch):
    board = Board(("..", ".."))
    early = looseness(board, [(0, 0), (0, 1)], deadline=0)
    assert (early.cells, early.mends) == ([(0, 0), (0, 1)], [])
    assert early.summary.startswith("At least 2 cells") and "Time ran out before a mend" in early.summary

    draft = without_clues(Board(tuple(records("tatham.jsonl")[0]["rows"])))
    monkeypatch.setattr(mends, "_completed", Mock(side_effect=TimeoutError))
    late = looseness(draft, [], NEVER)
    assert set(late.cells) == set().union(*Draft(draft, NEVER).loose_cells())
    assert late.mends and late.summary.endswith("Time ran out, so a shorter mend may exist.")
