"""How the marks of a known puzzle follow the frames' odds."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from solver import Board
from vision.live.marks import Marks
from vision.live.pooling import Observation
from vision.live.track import Track
from vision.networks.features import MARKS, USUAL_VALUES, VALUES

PUZZLE = Board(("." * 7,) * 6 + ("......1",))
MIDDLE = (3, 3)
NOWHERE = np.zeros((7, 7), bool)


def observation(marks=None, chance=1.0, hidden=()):
    values = np.eye(len(USUAL_VALUES))[[[VALUES.index(value) for value in row] for row in PUZZLE.rows]]
    odds = np.tile([1.0, 0, 0], (7, 7, 1))
    for cell, mark in (marks or {}).items():
        odds[cell] = np.where(np.arange(3) == MARKS.index(mark), chance, (1 - chance) / 2)
    is_hidden = np.zeros((7, 7))
    for cell in hidden:
        values[cell], is_hidden[cell] = USUAL_VALUES, 1
    return Observation(np.dstack([values, odds, is_hidden]), 0)


def followed(first, *later):
    marks = Marks.first(first, PUZZLE, NOWHERE)
    for each in later:
        marks = marks.after(each, PUZZLE, NOWHERE)
    return marks


def at_middle(*observations):
    marks = followed(*observations)
    return marks.on(PUZZLE)[MIDDLE] + "?" * (MIDDLE in marks.doubtful(PUZZLE))


EMPTY, LAMP, CROSS = observation(), observation({MIDDLE: "*"}), observation({MIDDLE: "+"})


def test_a_mark_comes_changes_and_goes_when_two_frames_in_a_row_agree():
    frames = [EMPTY, LAMP, EMPTY, LAMP, LAMP, CROSS, CROSS, EMPTY, EMPTY]
    assert "".join(at_middle(*frames[:count]) for count in range(1, 10)) == "....**++."


def test_a_faint_mark_is_believed_only_where_the_cell_was_seen_without_it():
    faint, fainter = observation({MIDDLE: "*"}, 0.85), observation({MIDDLE: "*"}, 0.6)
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
    assert at_middle(EMPTY, *[observation({MIDDLE: "*"}, hidden=[(4, 4)])] * 2) == "*"
    assert at_middle(LAMP, *[observation(hidden=[MIDDLE])] * 9) == "*"


@given(st.lists(st.tuples(st.sampled_from(MARKS), st.floats(0.4, 1), st.booleans()), min_size=1, max_size=8))
def test_a_cell_holds_only_what_some_frame_showed_uncovered_and_survives_as_text(frames):
    observations = [observation({MIDDLE: mark}, chance, [MIDDLE] * is_hidden) for mark, chance, is_hidden in frames]
    assert at_middle(*observations) in {
        ".?",
        *(mark + doubt for mark, _, is_hidden in frames if not is_hidden for doubt in ("", "?")),
    }
    marks = followed(*observations)
    back = Track.from_text(Track(observations[-1:], PUZZLE.rows, (), marks).to_text()).marks
    assert all(
        np.array_equal(ours, theirs) for ours, theirs in zip(vars(marks).values(), vars(back).values(), strict=True)
    )
