"""Explains a puzzle to a person: hints, mistakes, faults and difficulty."""

from typing import Literal

Depth = Literal["nudge", "idea", "move"]  # how much of a step a hint gives away
Grade = Literal["easy", "medium", "hard"]  # that a new puzzle can be made to
