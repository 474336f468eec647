"""From frames to taken boards, as the viewfinder asks for them."""

import base64
import zlib
from itertools import count
from random import Random

import cv2
import numpy as np
import pytest

from akari_lens import live
from solver import Board, solve
from solver.making import unique_puzzle
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, picture_of, sudoku, with_cell_hidden
from vision.live import advice
from vision.live.memory import Memory

BOARD = Board(AMBIGUOUS.rows)
SPARE = unique_puzzle(Random(1), 7, 7)  # with a clue that it could do without
TWIN = next(BOARD.changed({AMBIGUOUS_CELL: clue}) for clue in "012" if clue != BOARD[AMBIGUOUS_CELL])


def frame(picture, side=400, left=40):
    """The picture on a table, in a frame of 480 by 640."""
    pixels = cv2.resize(np.array(picture)[..., ::-1], (side, side), interpolation=cv2.INTER_AREA)
    shift = np.array([[1.0, 0, left], [0, 1, 100]])
    return cv2.warpAffine(pixels, shift, (480, 640), borderValue=(200, 215, 225))


class Viewfinder:
    def __init__(self):
        self.memories, self.keys = {}, map(str, count())

    def look(self, pixels, lang="en"):
        reply = live.look(pixels, {"memories": self.memories, "lang": lang})
        self.memories |= {each["key"] or next(self.keys): each["memory"] for each in reply["sightings"]}
        return reply

    def taken(self, *frames):
        """After each frame, the rows of the boards that it took."""
        looks = [self.look(pixels)["sightings"] for pixels in frames]
        return [[tuple(each["board"]["rows"]) for each in sightings if each["board"]] for sightings in looks]


def test_a_board_is_taken_once_two_frames_agree_and_nothing_is_given_away():
    viewfinder = Viewfinder()
    first, second = (viewfinder.look(frame(picture_of(BOARD), left=left)) for left in (30, 45))
    assert (first["sightings"][0]["board"], first["advice"]) == (None, advice.HOLD)
    board = second["sightings"][0]["board"]
    assert (tuple(board["rows"]), board["lamps"], second["advice"]) == (BOARD.rows, [], None)


def test_a_finger_in_another_place_in_each_frame_does_not_matter():
    clues = [AMBIGUOUS_CELL, *[cell for cell in BOARD.clues() if cell != AMBIGUOUS_CELL][-2:]]
    assert Viewfinder().taken(*(frame(with_cell_hidden(BOARD, cell)) for cell in clues)) == [[], [], [BOARD.rows]]


def test_a_clue_that_is_hidden_in_every_frame_is_never_guessed():
    viewfinder, picture = Viewfinder(), with_cell_hidden(BOARD, AMBIGUOUS_CELL)
    assert not any(viewfinder.taken(*(frame(picture, left=30 + 3 * i) for i in range(7))))
    assert viewfinder.look(frame(picture))["advice"] == advice.HIDDEN


def test_nor_is_one_that_the_answer_does_not_need():
    spare = next(cell for cell in SPARE.clues() if solve(SPARE.changed({cell: "#"})).status == "solved")
    assert not any(Viewfinder().taken(*[frame(with_cell_hidden(SPARE, spare))] * 5))


def test_a_puzzle_that_differs_in_one_clue_is_another_board():
    viewfinder, [one, other] = Viewfinder(), [frame(picture_of(board)) for board in (BOARD, TWIN)]
    assert viewfinder.taken(one, one, other, other) == [[], [BOARD.rows], [], [TWIN.rows]]
    assert viewfinder.look(one)["sightings"][0]["key"] == "0"


def test_frames_of_two_such_puzzles_do_not_agree():
    assert not any(Viewfinder().taken(*(frame(picture_of(board)) for board in (BOARD, TWIN))))


def test_a_board_that_is_read_another_way_up_than_before_is_said_to_be_turned():
    pixels = frame(picture_of(BOARD))
    memory = Memory.from_text(Viewfinder().look(pixels)["sightings"][0]["memory"])
    looks = [live.look(pixels, {"memories": {"0": memory.viewed(view).to_text()}}) for view in (0, 2)]
    assert [(each["key"], each["is_turned"]) for look in looks for each in look["sightings"]] == [
        ("0", False),
        ("0", True),
    ]


def test_a_puzzle_without_one_solution_is_not_taken():
    faulty = BOARD.changed({AMBIGUOUS_CELL: "#"})
    viewfinder, pixels = Viewfinder(), frame(picture_of(faulty))
    assert solve(faulty).status == "multiple" and not any(viewfinder.taken(pixels, pixels))
    assert viewfinder.look(pixels)["advice"] == advice.NOT_ONE_SOLUTION


@pytest.mark.parametrize(
    ("pixels", "sentence"),
    [
        (lambda: np.full((640, 480, 3), 128, np.uint8), advice.AIM),
        (lambda: frame(picture_of(BOARD), left=-130), advice.CUT_OFF),
        (lambda: frame(picture_of(BOARD), side=100), advice.CLOSER),
        (lambda: cv2.GaussianBlur(frame(picture_of(BOARD)), (0, 0), 5), advice.BLURRED),
        (lambda: frame(sudoku()), advice.OTHER_GAME),
    ],
)
def test_advice_names_what_is_wrong(pixels, sentence):
    assert Viewfinder().look(pixels())["advice"] == sentence


def test_advice_is_in_the_players_language():
    assert Viewfinder().look(frame(picture_of(BOARD), side=100), "uz")["advice"] == "Yaqinroq tuting."


def test_an_overlay_covers_the_middles_of_the_lamps_cells_and_no_others():
    sheet = live.overlay({"cells": list(BOARD.rows), "command": "solve"})["sheet"]
    cell, pixels = sheet["cell"], np.frombuffer(zlib.decompress(base64.b64decode(sheet["pixels"])), np.uint8)
    alpha = pixels.reshape(-1, (BOARD.width + 2) * cell, 4)[cell // 2 :: cell, cell // 2 :: cell, 3]
    assert (np.argwhere(alpha > 128) - 1).tolist() == sorted(map(list, solve(BOARD).lamps))
    assert alpha[0, 0] == 0 and all([c + 1, r + 1] in sheet["inked"] for r, c in solve(BOARD).lamps)
