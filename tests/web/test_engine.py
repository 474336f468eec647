"""`akari_lens.playing`, which answers the page on any host."""

import re
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given

from akari_lens import playing
from akari_lens.playing.calls import CALLS
from solver import solve
from solver.making import new_puzzle
from solver.rules import is_solution
from tests.support import EXAMPLE, ROOT, as_cells, brute_force, played_boards

WITHOUT_THE_SERVERS_LIBRARIES = """
import sys
import cv2
sys.modules.update(dict.fromkeys(["fastapi", "starlette", "pydantic", "PIL", "pikepdf", "pypdfium2", "reportlab"]))
from akari_lens import playing
from akari_lens.asking.inputs import Input
from akari_lens.playing.plays import answered
(board,) = playing.call("read", {}, Input("wood", cv2.imread("samples/wood.jpg"), "PNG"))["boards"]
play = {"cells": board["rows"], "in_picture": board["rows"], "nodes": board["nodes"], "command": "hint"}
play |= {"text": "2x2:d", "size": [4, 4], "level": "easy"}
for name in ("open", "practice", "hint", "check", "solve"):
    print(name, playing.call(name, play).get("error"))
print("figures", None if answered(play).figures() else "none")
"""


def hints(board, **more):
    return playing.call("hint", {"cells": str(board).split(), **more})["steps"]


def followed(board, step):
    marks = {"clear": ".", "lamps": "*", "crosses": "+"}
    return board.changed({cell: mark for field, mark in marks.items() for cell in as_cells(step[field])})


def test_it_needs_none_of_the_servers_libraries():
    ran = subprocess.run(
        [sys.executable, "-c", WITHOUT_THE_SERVERS_LIBRARIES], capture_output=True, text=True, cwd=ROOT
    )
    assert (ran.stdout.split()[1::2], ran.stderr) == (["None"] * 6, "")


@pytest.mark.parametrize("language", ["en", "uz"])
def test_hints_solve_hard_puzzles_and_a_what_if_has_a_stage_for_each_sentence(language):
    what_ifs = []
    for seed in range(4):
        board = new_puzzle(Random(seed), 7, 7, "hard")
        while steps := hints(board, lang=language, to_next_lamp=True):
            for step in steps:
                board = followed(board, step)
                what_ifs += [step["stages"]] * any("trouble" in each["lit"] for each in step["stages"])
        assert is_solution(board, board.lamps)
    assert len(what_ifs) >= 4
    for stages in what_ifs:
        _nudge, _idea, first, *_, failure, move = (each["lit"] for each in stages if not each["is_reminder"])
        assert len(first["supposed"] + first["ruled-out"]) == 1 and failure["trouble"]
        assert move.keys() == {"target"}


@given(played_boards())
def test_a_hint_clears_only_a_wrong_mark_and_puts_down_only_a_right_one(board):
    solutions = brute_force(board)
    for step in hints(board):
        for cell in as_cells(step["clear"]):
            assert all((cell in lamps) != (cell in board.lamps) for lamps in solutions)
        after = followed(board, step)
        if step["lamps"] or step["crosses"]:
            assert any(after.lamps <= lamps and after.crosses.isdisjoint(lamps) for lamps in solutions)


@given(played_boards())
def test_each_sentence_lights_what_it_speaks_of_and_the_last_lights_the_whole_move(board):
    for step in hints(board, crux=True):
        for stage in step["stages"]:
            for phrase in filter(lambda each: each["role"], stage["phrases"]):
                assert set() < set(as_cells(phrase["cells"])) <= set(as_cells(stage["lit"][phrase["role"]]))
        last = step["stages"][-1]["lit"]
        assert sorted(last.get("target", [])) == sorted(step["lamps"] + step["crosses"])
        assert last.get("wrong", []) == step["clear"]


def test_only_a_sure_and_sound_board_gets_a_solution():
    sound = playing.call("solve", {"cells": EXAMPLE.rows})
    assert (sound["is_solution"], as_cells(sound["lamps"])) == (True, solve(EXAMPLE).lamps)
    for play in ({"cells": EXAMPLE.rows, "uncertain": True}, {"cells": ["4.", ".."]}):
        reply = playing.call("solve", play)
        assert (reply["is_solution"], reply["lamps"]) == (False, []) and reply["summary"]


def test_a_doubtful_mark_is_left_out_and_not_blamed():
    play = {"cells": ["...0", ".1..", "..#.", "...*"], "doubtful_marks": [[3, 3]]}
    reply = playing.call("check", play)
    assert (reply["mistakes"], reply["left_out"]) == ([], [[3, 3]])


@pytest.mark.parametrize(
    ("cells", "doubtful"),
    [("*..0 .1*. ..#* .*.*", [[3, 3]]), ("*..0 *1.. ..#. ....", [[0, 0], [1, 0]])],  # a lamp too many; two that clash
)
def test_marks_that_were_left_out_are_cleared_first_and_the_board_is_not_complete(cells, doubtful):
    play = {"cells": cells.split(), "doubtful_marks": doubtful}
    (step,) = playing.call("hint", play)["steps"]
    assert (step["clear"], step["lamps"], step["crosses"]) == (doubtful, [], [])
    checked = playing.call("check", play)
    assert not checked["complete"] and "Complete" not in checked["summary"]


@pytest.mark.parametrize(
    ("name", "asked", "code"),
    [
        ("open", {"text": "4x4:c0"}, "unreadable"),
        ("hint", {"cells": ["..", "."]}, "usage"),
        ("check", {"cells": [".."], "doubtful": [[5, 5]]}, "usage"),
        ("practice", {"size": [2, 2], "level": "easy"}, "unreadable"),
    ],
)
def test_a_failure_is_a_sentence_in_the_requests_language(name, asked, code):
    english, uzbek = (playing.call(name, asked | {"lang": language})["error"] for language in ("en", "uz"))
    assert english["code"] == uzbek["code"] == code
    assert english["message"] != uzbek["message"] and english["message"].endswith(".")


def test_the_pages_types_name_each_call_and_only_its_own_fields():
    types = (ROOT / "akari_lens/web/static/types.js").read_text("utf-8")
    requests = {name: request for request, name in re.findall(r"@property {{request: (.*), reply: .*}} (\w+)", types)}
    assert requests.keys() == CALLS.keys()
    for name, request in requests.items():
        assert set(re.findall(r"(\w+)\??:", request)) <= CALLS[name].request.__annotations__.keys()


def test_the_viewfinder_can_ask_for_the_steps_after_the_first():
    first, second, third = hints(EXAMPLE, steps=3)
    assert [first] == hints(EXAMPLE) and (second["number"], third["number"]) == (2, 3)
