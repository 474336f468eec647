"""How the marks of a known puzzle follow the frames' odds."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver import Board
from vision.cells.reading import MARKS, UNSEEN_MARKS, UNSEEN_VALUES, VALUES
from vision.live.marks import Marks
from vision.live.memory import Memory
from vision.live.pooling import Glimpse

PUZZLE = Board(("." * 7,) * 6 + ("......1",))
MIDDLE = (3, 3)
FLOOR = np.eye(8)[0]
NOWHERE = np.zeros((7, 7), bool)


def glimpse(marks=None, chance=1.0, hidden=()):
    values = np.eye(len(UNSEEN_VALUES))[[[VALUES.index(value) for value in row] for row in PUZZLE.rows]]
    odds = np.tile([1.0, 0, 0], (7, 7, 1))
    for cell, mark in (marks or {}).items():
        odds[cell] = np.where(np.arange(3) == MARKS.index(mark), chance, (1 - chance) / 2)
    for cell in hidden:
        values[cell] = UNSEEN_VALUES
    return Glimpse(values, odds, 0)


def followed(first, *later):
    marks = Marks.first(first, PUZZLE, NOWHERE)
    for each in later:
        marks = marks.after(each, PUZZLE, NOWHERE)
    return marks


def at_middle(*glimpses):
    marks = followed(*glimpses)
    return marks.on(PUZZLE)[MIDDLE] + "?" * (MIDDLE in marks.doubtful(PUZZLE))


EMPTY, LAMP, CROSS = glimpse(), glimpse({MIDDLE: "*"}), glimpse({MIDDLE: "+"})


def test_a_mark_comes_changes_and_goes_when_two_frames_in_a_row_agree():
    frames = [EMPTY, LAMP, EMPTY, LAMP, LAMP, CROSS, CROSS, EMPTY, EMPTY]
    assert "".join(at_middle(*frames[:count]) for count in range(1, 10)) == "....**++."


def test_a_faint_mark_is_believed_only_where_the_cell_was_seen_without_it():
    faint, fainter = glimpse({MIDDLE: "*"}, 0.85), glimpse({MIDDLE: "*"}, 0.6)
    assert [at_middle(EMPTY, faint, faint), at_middle(*[faint] * 5), at_middle(EMPTY, *[fainter] * 3)] == [
        "*",
        "*?",
        "*?",
    ]


def test_a_covered_cell_keeps_its_mark_and_gets_no_new_one():
    def under_a_hand(marks, shown):
        for _ in range(9):
            marks = marks.after(shown, PUZZLE, ~NOWHERE)
        return marks

    assert not under_a_hand(followed(EMPTY), CROSS).on(PUZZLE).crosses
    assert under_a_hand(followed(LAMP), EMPTY).on(PUZZLE).lamps == {MIDDLE}
    assert MIDDLE in Marks.first(CROSS, PUZZLE, ~NOWHERE).doubtful(PUZZLE)
    assert under_a_hand(followed(EMPTY), EMPTY).is_changing and not followed(EMPTY, EMPTY).is_changing


def test_a_blot_hides_its_own_cell_and_not_the_marks_around_it():
    assert at_middle(EMPTY, *[glimpse({MIDDLE: "*"}, hidden=[(4, 4)])] * 2) == "*"
    assert at_middle(LAMP, *[glimpse(hidden=[MIDDLE])] * 9) == "*"


@pytest.mark.parametrize(
    ("values", "marks", "shown"),
    [
        (0.5 * FLOOR + 0.5 * UNSEEN_VALUES, 0.5 * np.eye(3)[1] + 0.5 * UNSEEN_MARKS, "*"),
        (0.1 * FLOOR + 0.9 * np.eye(8)[VALUES.index("0")], np.eye(3)[1], "*"),
        (0.1 * FLOOR + 0.9 * np.eye(8)[VALUES.index("#")], np.eye(3)[1], "."),
        (np.eye(8)[VALUES.index("0")], (0.75, 0.13, 0.12), "."),
    ],
)
def test_a_ring_in_an_open_cell_may_look_like_a_stain_or_a_zero_but_not_like_a_block(values, marks, shown):
    odd = glimpse()
    odd.values[MIDDLE], odd.marks[MIDDLE] = values, marks
    assert at_middle(EMPTY, odd, odd, odd) == shown


@given(st.lists(st.tuples(st.sampled_from(MARKS), st.floats(0.4, 1), st.booleans()), min_size=1, max_size=8))
def test_a_cell_holds_only_what_some_frame_showed_uncovered_and_survives_as_text(frames):
    glimpses = [glimpse({MIDDLE: mark}, chance, [MIDDLE] * is_hidden) for mark, chance, is_hidden in frames]
    assert at_middle(*glimpses) in {
        ".?",
        *(mark + doubt for mark, _, is_hidden in frames if not is_hidden for doubt in ("", "?")),
    }
    marks = followed(*glimpses)
    back = Memory.from_text(Memory(glimpses[-1:], PUZZLE.rows, marks).to_text()).marks
    assert all(
        np.array_equal(ours, theirs) for ours, theirs in zip(vars(marks).values(), vars(back).values(), strict=True)
    )
