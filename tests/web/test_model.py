"""The page's model of a game, in Node."""

import json
import shutil
import subprocess
from random import Random

import pytest

from solver import Board
from solver.formats import to_tatham
from solver.making import unique_puzzle
from solver.rules import is_solution
from solver.search import solve
from tests.support import ROOT

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")

SURVEY = """import { readFileSync } from "node:fs";
import { idOf } from "./akari_lens/web/static/model/cells.js";
import { survey } from "./akari_lens/web/static/model/light.js";
const boards = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(boards.map((cells) => [idOf(cells), survey(cells).dark, survey(cells).isSolved])));"""


def node(*arguments, given=""):
    ran = subprocess.run(["node", *arguments], input=given, capture_output=True, text=True, cwd=ROOT)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def test_its_unit_tests():
    assert "ok 11 " in node("--test", "--test-reporter=tap", "tests/web/model.test.js")


def test_it_agrees_with_the_engine_on_ids_light_and_finishing():
    rng, boards = Random(1), [Board(("." * 30,) * 2)]
    for _ in range(40):
        puzzle = unique_puzzle(rng, rng.randint(3, 7), rng.randint(3, 7))
        solved = puzzle.changed(dict.fromkeys(solve(puzzle).lamps, "*"))
        boards += [solved, *(solved.changed({cell: rng.choice("*+")}) for cell in puzzle.open_cells()[::3])]

    def dark(board):
        return len(set(board.open_cells()) - board.lamps.union(*map(board.seen_from, board.lamps)))

    given = json.dumps([str(board).split() for board in boards])
    expected = [[to_tatham(board), dark(board), is_solution(board, board.lamps)] for board in boards]
    assert json.loads(node("--input-type=module", "--eval", SURVEY, given=given)) == expected
