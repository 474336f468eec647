"""Boards in a shared window. The pictures are of this project's own page, which draws beams of light."""

from random import Random

import cv2
import numpy as np
import pytest

from solver import Board
from solver.making import unique_puzzle
from tests.support import ROOT, picture_of
from vision.grids.lattice import Lattice
from vision.grids.squaring import is_square_on, squared
from vision.live import looking

PUZZLE = Board(("....0", ".....", ".20..", ".....", "1...0"))
PLAYED = Board.from_marked(["..*.0", ".*...", "*20.*", "+..*.", "1*+.0"])
LINES = Lattice.from_corners(np.array([(213, 125), (692, 125), (692, 604), (213, 604)]), 5, 5)
THEMES = pytest.mark.parametrize("theme", ["light", "dark"])


def shot(name, scrolled=0):
    pixels = cv2.imread(str(ROOT / "tests" / "data" / f"{name}.png"))
    shift = np.array([[1.0, 0, 0], [0, 1, -scrolled]])
    return cv2.warpAffine(pixels, shift, pixels.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def watched(*frames):
    """Each is read three times. Gives the last reading's detections, and the tracks."""
    tracks = {}
    for pixels in frames:
        for _ in range(3):
            detections = looking.look(pixels, tracks, is_screen=True).detections
            tracks |= {each.key or str(len(tracks)): each.track for each in detections}
    return detections, tracks


@THEMES
def test_a_board_that_is_first_seen_full_of_beams_is_taken(theme):
    (detection,), _ = watched(shot(f"{theme}-lit"))
    assert detection.track.marks.on(PUZZLE) == PLAYED
    assert detection.reading.lattice.nodes == pytest.approx(LINES.nodes, abs=0.1 * LINES.pitch)


@THEMES
def test_a_board_keeps_its_very_place_when_the_finder_loses_it(theme, monkeypatch):
    (before,), tracks = watched(shot(f"{theme}-empty"))
    monkeypatch.setattr(looking, "find_grids", lambda pyramid, thorough: ([], []))
    (after,) = looking.look(shot(f"{theme}-empty"), tracks, is_screen=True).detections
    assert after.key == "0" and np.array_equal(after.reading.lattice.nodes, before.reading.lattice.nodes)


@THEMES
@pytest.mark.parametrize("scrolled", [45, 170, 215])
def test_scrolling_even_out_of_the_window_changes_no_mark(theme, scrolled):
    _, tracks = watched(shot(f"{theme}-lit"), shot(f"{theme}-lit", scrolled))
    assert [each.marks.on(PUZZLE) for each in tracks.values() if each.puzzle] == [PLAYED]


def test_a_move_is_told_without_waiting_for_the_finder(monkeypatch):
    _, tracks = watched(shot("light-empty"))
    pixels = shot("light-empty")
    pixels[125:220, 405:500] = shot("light-lit")[125:220, 405:500]
    monkeypatch.delattr(looking, "find_grids")
    for _ in range(2):
        (detection,) = looking.look(pixels, tracks, is_screen=True).detections
        tracks["0"] = detection.track
    assert detection.track.marks.on(PUZZLE).lamps == {(0, 2)}


def test_a_board_that_has_scrolled_a_little_is_followed():
    (detection,), _ = watched(shot("light-empty"), shot("light-lit", 20))
    assert (detection.key, detection.track.marks.on(PUZZLE)) == ("0", PLAYED)
    assert detection.reading.lattice.nodes == pytest.approx(LINES.nodes - (0, 20), abs=0.1 * LINES.pitch)


def test_another_puzzle_is_read_though_a_clue_of_the_last_is_still_in_its_place(monkeypatch):
    other = unique_puzzle(Random(1), 7, 7)
    pixels = shot("light-empty")
    pixels[100:630, 190:720] = np.array(picture_of(other).resize((530, 530)))[..., ::-1]
    monkeypatch.setattr(looking, "is_in_place", lambda pixels, landmarks: True)
    (detection,), _ = watched(shot("light-empty"), pixels)
    assert detection.track.puzzle == other.rows


@pytest.mark.parametrize("quarters", range(4))
def test_a_bent_lattice_is_laid_on_the_lines_and_not_on_the_beams(quarters):
    bent = LINES.nodes + np.array([12, -9])
    bent[:2, :2] -= 45
    lattice = Lattice(bent).turned(quarters)
    assert is_square_on(lattice)
    assert squared(shot("light-lit"), lattice).nodes == pytest.approx(LINES.turned(quarters).nodes, abs=4)


def test_a_picture_of_paper_is_not_square_on():
    assert not is_square_on(Lattice.from_corners(np.array([(60, 0), (400, 70), (340, 400), (0, 340)]), 7, 7))
