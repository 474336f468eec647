from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from solver import solve
from solver.making import unique_puzzle
from tools.generator.materials import fonts


@settings(max_examples=30)
@given(st.integers(), st.integers(4, 12), st.integers(4, 12))
def test_puzzles_have_one_solution(seed, height, width):
    assert solve(unique_puzzle(Random(seed), height, width)).status == "solved"


def test_no_held_out_face_is_trained_on():
    assert not [(a, b) for a in fonts.HELD_OUT for b in fonts.TRAINED if a.startswith(b) or b.startswith(a)]
