"""A puzzle with several solutions: one clean answer for a player, and shading and mends for a setter."""

import akari_lens
from solver import Board
from solver.rules import is_solution
from tests.support import picture_of
from vision.drawing.figures import Shade

LOOSE = Board(("...#", ".1..", "..#.", "...."))


def drawn(answer):
    figures = [figure for figure in answer.figures() if getattr(figure, "cells", True)]
    return {getattr(figure, "sprite", type(figure)) for figure in figures}


def test_a_player_gets_one_clean_answer_and_a_sentence(akari):
    picture_of(LOOSE).save("game.png")
    run = akari("solve", "game.png")
    assert run.code == 1 and run.out.splitlines()[5:] == [
        "The puzzle has several solutions, and this is one of them.",
        "If this board differs from your picture, mend it with --set ROW,COL=VALUE or --size ROWSxCOLS.",
        "Picture: game.solved.png",
    ]
    (answer,) = akari_lens.solve("game.png").boards
    assert is_solution(LOOSE, answer.lamps) and drawn(answer) == {"lamp"} and not answer.alerts | answer.focus


def test_a_program_gets_the_mends_of_a_picture_too():
    pictured, typed = (akari_lens.solve(source).to_json()["boards"][0] for source in (picture_of(LOOSE), LOOSE))
    assert pictured["mends"] == [[{"cell": [0, 3], "value": "0"}]]
    assert all(pictured[name] == typed[name] for name in ("loose_cells", "mends", "fault"))


def test_a_typed_draft_is_shaded():
    assert {Shade, "trouble"} < drawn(akari_lens.solve(LOOSE).boards[0])


def test_check_gives_a_setter_the_shading_and_mends_and_a_pupil_neither(akari):
    picture_of(LOOSE).save("sketch.png")
    assert "put a 0 on the block at row 1 column 4.\nShaded: a loose cell." in akari("check", "sketch.png").out
    assert Shade in drawn(akari_lens.check("sketch.png").boards[0])
    (played,) = akari_lens.check(LOOSE.changed({(0, 2): "*"})).boards
    assert Shade not in drawn(played) and not played.mends
