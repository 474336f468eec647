"""From frames to taken boards, as the viewfinder asks for them."""

import base64
import zlib
from itertools import count
from random import Random

import cv2
import numpy as np
import pytest

from akari_lens import playing
from solver import Board, solve
from solver.making import new_puzzle, unique_puzzle
from tests.support import AMBIGUOUS, AMBIGUOUS_CELL, SAMPLES, as_cells, picture_of, sudoku, truth, with_cell_hidden
from tests.vision.readings import reading
from tools.videos.film import Film
from tools.videos.pencilling import FIRST_MARK
from tools.videos.plot import random_game
from vision.grids.grid import grid_exactly_on
from vision.grids.lattice import Lattice
from vision.live import advice, looking
from vision.live.track import Track

BOARD = Board(AMBIGUOUS.rows)
SPARE = unique_puzzle(Random(1), 7, 7)  # with a clue that it could do without
SYMMETRIC = new_puzzle(Random(0), 10, 10, "easy")
TWIN = next(BOARD.changed({AMBIGUOUS_CELL: clue}) for clue in "012" if clue != BOARD[AMBIGUOUS_CELL])
BY_THE_EDGE = -12  # pixels from the left, at which there is no room for a cell beside the board


def frame(picture, side=400, left=40):
    """The picture on a table, in a frame of 480 by 640."""
    pixels = cv2.resize(np.array(picture)[..., ::-1], (side, side), interpolation=cv2.INTER_AREA)
    shift = np.array([[1.0, 0, left], [0, 1, 100]])
    return cv2.warpAffine(pixels, shift, (480, 640), borderValue=(200, 215, 225))


def look(pixels, request):
    return playing.call("look", request, pixels)


class Viewfinder:
    def __init__(self):
        self.states, self.keys = {}, map(str, count())

    def look(self, pixels, lang="en"):
        reply = look(pixels, {"states": self.states, "lang": lang})
        self.states |= {each["key"] or next(self.keys): each["state"] for each in reply["detections"]}
        return reply

    def boards(self, pixels):
        """With their marks, or None for one that has not been taken."""
        found = [each["board"] for each in self.look(pixels)["detections"]]
        return [
            each and Board(tuple(each["rows"]), *(frozenset(as_cells(cells)) for cells in each["player"].values()))
            for each in found
        ]

    def taken(self, *frames):
        """After each frame, the rows of the boards that it took."""
        looks = [self.look(pixels)["detections"] for pixels in frames]
        return [[tuple(each["board"]["rows"]) for each in detections if each["board"]] for detections in looks]


def test_a_sure_frame_needs_no_second_and_nothing_is_given_away():
    reply = Viewfinder().look(frame(picture_of(BOARD)))
    board = reply["detections"][0]["board"]
    assert (tuple(board["rows"]), board["lamps"], reply["advice"]) == (BOARD.rows, [], None)


@pytest.mark.parametrize("size", [(700, 940), (720, 960)])
def test_a_still_camera_takes_a_board_that_a_glance_leaves_in_doubt(size):
    photo = cv2.resize(cv2.imread(str(SAMPLES / "book.jpg")), size)
    pixels = cv2.imdecode(cv2.imencode(".jpg", photo)[1], cv2.IMREAD_COLOR)
    assert Viewfinder().taken(*[pixels] * 3)[-1] == [truth("book.jpg")[0].rows]


def test_a_board_by_the_frames_edge_is_taken_once_two_frames_agree():
    viewfinder = Viewfinder()
    first, second = (viewfinder.look(frame(picture_of(BOARD), left=left)) for left in (BY_THE_EDGE, BY_THE_EDGE + 3))
    assert (first["detections"][0]["board"], first["advice"]) == (None, advice.HOLD)
    assert (tuple(second["detections"][0]["board"]["rows"]), second["advice"]) == (BOARD.rows, None)


def test_a_mark_shows_once_it_is_uncovered_and_the_pen_that_made_it_never_does():
    plot = random_game("test", (7, 7))
    film = Film(plot)
    board = Board.from_marked(plot.pages[0].grids[0].rows)
    viewfinder = Viewfinder()
    viewfinder.look(film.frame(FIRST_MARK - 1))
    viewfinder.look(film.frame(FIRST_MARK - 0.5))
    for visit in plot.visits[:3]:
        for time in (visit.written - 0.4, visit.written - 0.2, visit.end):
            assert all(each in (None, board) for each in viewfinder.boards(film.frame(time)))
        board = board.changed({visit.cell: visit.mark or "."})
        assert viewfinder.boards(film.frame(visit.end + 0.3)) == [board]
    assert sum(bool(visit.mark) for visit in plot.visits[:3]) >= 2


def test_a_game_whose_app_counts_its_clues_down_stays_one_board():
    lamps = solve(BOARD).lamps
    left = {cell: str(clue - len(set(lamps) & set(BOARD.sides(cell)))) for cell, clue in BOARD.clues().items()}
    played = frame(picture_of(BOARD.changed(left | dict.fromkeys(lamps, "*"))))
    state = Viewfinder().look(frame(picture_of(BOARD)))["detections"][0]["state"]
    for _ in range(2):
        (detection,) = look(played, {"states": {"0": state}, "is_screen": True})["detections"]
        state = detection["state"]
    assert (detection["key"], as_cells(detection["board"]["player"]["lamps"])) == ("0", sorted(lamps))


def test_on_a_screen_a_board_that_the_finder_loses_is_read_where_it_was(monkeypatch):
    def seen(board):
        return look(frame(picture_of(board)), {"states": viewfinder.states, "is_screen": True})["detections"]

    lamp = solve(BOARD).lamps[0]
    viewfinder = Viewfinder()
    viewfinder.states["0"] = seen(BOARD)[0]["state"]
    monkeypatch.setattr(looking, "find_grids", lambda pyramid, thorough: ([], []))
    for _ in range(2):
        (detection,) = seen(BOARD.changed({lamp: "*"}))
        viewfinder.states["0"] = detection["state"]
    assert (detection["key"], as_cells(detection["board"]["player"]["lamps"])) == ("0", [lamp])
    assert seen(unique_puzzle(Random(1), BOARD.height, BOARD.width)) == seen(TWIN) == []


def test_on_a_screen_a_board_keeps_its_place_while_the_finder_is_misled_and_leaves_it_when_it_scrolls(monkeypatch):
    def nodes(board, left=40):
        pixels = frame(picture_of(board), left=left)
        (detection,) = look(pixels, {"states": states, "is_screen": True})["detections"]
        states["0"] = detection["state"]
        return np.array(detection["nodes"])

    def misled(pyramid, thorough):
        return [grid_exactly_on(pyramid, Lattice(first + 6))], []

    states = {}
    first = nodes(BOARD)
    with monkeypatch.context() as patch:
        patch.setattr(looking, "find_grids", misled)
        assert nodes(BOARD.changed({solve(BOARD).lamps[0]: "*"})).tolist() == first.tolist()
    assert nodes(BOARD, left=46) == pytest.approx(np.add(first, (6, 0)), abs=1.5)


def test_a_board_that_was_taken_without_a_block_that_glare_hid_gives_way_to_the_true_one():
    block = next(cell for cell in BOARD.open_cells() if solve(BOARD.changed({cell: "#"})).status == "solved")
    true = BOARD.changed({block: "#"})
    glared, clear = frame(picture_of(BOARD)), frame(picture_of(true))
    assert Viewfinder().taken(glared, clear, clear)[-1] == [true.rows]
    assert Viewfinder().taken(*[glared] * 3, clear, clear)[-1] == [BOARD.rows]  # there it is something dark


def test_a_window_gets_advice_that_needs_no_camera():
    reply = look(np.full((640, 480, 3), 128, np.uint8), {"states": {}, "is_screen": True})
    assert reply["advice"] == "No board is in the shared window yet."


def test_a_finger_in_another_place_in_each_frame_does_not_matter():
    clues = [AMBIGUOUS_CELL, *[cell for cell in BOARD.clues() if cell != AMBIGUOUS_CELL][-2:]]
    taken = Viewfinder().taken(*(frame(with_cell_hidden(BOARD, cell)) for cell in clues))
    assert taken == [[], [BOARD.rows], [BOARD.rows]]


def test_a_clue_that_is_hidden_in_every_frame_is_never_guessed():
    viewfinder, picture = Viewfinder(), with_cell_hidden(BOARD, AMBIGUOUS_CELL)
    assert not any(viewfinder.taken(*(frame(picture, left=30 + 3 * i) for i in range(7))))
    reply = viewfinder.look(frame(picture))
    assert (reply["advice"], as_cells(reply["detections"][0]["doubtful"])) == (advice.HIDDEN, [AMBIGUOUS_CELL])


def test_a_puzzle_that_differs_in_one_clue_is_another_board():
    viewfinder, [one, other] = Viewfinder(), [frame(picture_of(board)) for board in (BOARD, TWIN)]
    assert viewfinder.taken(one, other, other) == [[BOARD.rows], [], [TWIN.rows]]
    assert viewfinder.look(one)["detections"][0]["key"] == "0"


def test_frames_of_two_such_puzzles_do_not_agree():
    assert not any(Viewfinder().taken(*(frame(picture_of(board), left=BY_THE_EDGE) for board in (BOARD, TWIN))))


def test_a_board_that_is_read_another_way_up_than_before_is_said_to_be_turned():
    pixels = frame(picture_of(BOARD), left=BY_THE_EDGE)
    state = Track.from_text(Viewfinder().look(pixels)["detections"][0]["state"])
    looks = [look(pixels, {"states": {"0": state.facing(view).to_text()}}) for view in (0, 2)]
    assert [(each["key"], each["is_turned"]) for look in looks for each in look["detections"]] == [
        ("0", False),
        ("0", True),
    ]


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
    sheet = playing.call("overlay", {"cells": list(BOARD.rows), "command": "solve"})["sheet"]
    cell, pixels = sheet["cell"], np.frombuffer(zlib.decompress(base64.b64decode(sheet["pixels"])), np.uint8)
    alpha = pixels.reshape(-1, (BOARD.width + 2) * cell, 4)[cell // 2 :: cell, cell // 2 :: cell, 3]
    assert (np.argwhere(alpha > 128) - 1).tolist() == sorted(map(list, solve(BOARD).lamps))
    assert alpha[0, 0] == 0 and all([c + 1, r + 1] in sheet["inked"] for r, c in solve(BOARD).lamps)


def test_a_lone_frame_is_not_taken_while_only_the_solver_vouches_for_a_cell(monkeypatch):
    def smeared(grid):
        readings = read_grid(grid)
        readings[0].values[AMBIGUOUS_CELL] = 0.97 * readings[0].values[AMBIGUOUS_CELL] + 0.03 * np.eye(8)[6]
        return readings

    read_grid = looking.read_grid
    monkeypatch.setattr(looking, "read_grid", smeared)
    assert Viewfinder().taken(*[frame(picture_of(BOARD))] * 2) == [[], [BOARD.rows]]


def test_a_part_of_a_taken_board_is_no_board():
    track = Track.from_text(Viewfinder().look(frame(picture_of(BOARD)))["detections"][0]["state"])
    part = reading(Board(tuple(row[:7] for row in BOARD.rows[2:])))
    assert track.has_part(part.viewed(1)) and not track.has_part(reading(SPARE))


def test_a_board_is_taken_with_a_finger_on_a_clue_that_the_lamps_do_not_need_which_is_read_once_it_shows():
    def boards_with(cell):
        return (SYMMETRIC.changed({cell: value}) for value in "#01234")

    lamps = solve(SYMMETRIC).lamps
    spare = next(
        cell for cell in SYMMETRIC.clues() if all(solve(each).lamps in ([], lamps) for each in boards_with(cell))
    )
    viewfinder = Viewfinder()
    covered = [viewfinder.look(frame(with_cell_hidden(SYMMETRIC, spare)))["detections"][0] for _ in range(2)][-1]
    assert (covered["board"]["status"], as_cells(covered["board"]["doubtful"])) == ("solved", [spare])
    (clear,) = viewfinder.look(frame(picture_of(SYMMETRIC)))["detections"]
    assert (clear["key"], tuple(clear["board"]["rows"]), clear["board"]["doubtful"]) == ("0", SYMMETRIC.rows, [])


def test_a_puzzle_with_several_solutions_is_taken_and_one_with_none_is_not():
    several, none = (BOARD.changed({AMBIGUOUS_CELL: value}) for value in "#3")
    assert (solve(several).status, solve(none).status) == ("multiple", "unsolvable")
    assert Viewfinder().taken(*[frame(picture_of(several))] * 2)[-1] == [several.rows]
    viewfinder, pixels = Viewfinder(), frame(picture_of(none))
    assert not any(viewfinder.taken(pixels, pixels)) and viewfinder.look(pixels)["advice"] == advice.NO_SOLUTION
