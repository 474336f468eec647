"""How the marks of a known puzzle follow the frames' odds."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from solver import Board
from vision.cells.reading import MARKS, UNSEEN_VALUES, VALUES
from vision.live.marks import Marks
from vision.live.memory import Memory
from vision.live.pooling import Glimpse

PUZZLE = Board(("." * 7,) * 6 + ("......1",))
MIDDLE = (3, 3)


def glimpse(marks=None, chance=1.0, hidden=()):
    values = np.eye(len(UNSEEN_VALUES))[[[VALUES.index(value) for value in row] for row in PUZZLE.rows]]
    odds = np.tile([1.0, 0, 0], (7, 7, 1))
    for cell, mark in (marks or {}).items():
        odds[cell] = np.where(np.arange(3) == MARKS.index(mark), chance, (1 - chance) / 2)
    for cell in hidden:
        values[cell] = UNSEEN_VALUES
    return Glimpse(values, odds, 0)


def followed(first, *later):
    marks = Marks.first(first, PUZZLE)
    for each in later:
        marks = marks.after(each, PUZZLE)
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


def test_a_pens_tip_is_no_mark_and_a_hand_takes_none_away():
    tip = glimpse({MIDDLE: "+"}, hidden=[(4, 4), (5, 5)])
    hand = glimpse(hidden=[MIDDLE, (4, 4)])
    assert [at_middle(EMPTY, *[tip] * 9), at_middle(LAMP, *[hand] * 9), at_middle(tip)] == [".", "*", ".?"]
    assert followed(EMPTY, tip).is_changing and not followed(EMPTY, tip, EMPTY).is_changing


def test_a_screen_has_no_pen_so_only_the_covered_cells_wait():
    beside = glimpse({MIDDLE: "*"}, hidden=[(3, 4), (3, 5)])
    marks = followed(EMPTY).after(beside, PUZZLE, is_screen=True).after(beside, PUZZLE, is_screen=True)
    assert marks.on(PUZZLE).lamps == {MIDDLE}


def test_a_blot_does_not_hide_the_marks_around_it():
    assert at_middle(EMPTY, *[glimpse({MIDDLE: "*"}, hidden=[(4, 4)])] * 2) == "*"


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
