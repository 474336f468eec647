"""Explains a puzzle to a person: hints, mistakes, faults and difficulty."""

DEPTHS = ("nudge", "idea", "move")  # how much of a step a hint gives away
GRADES = ("easy", "medium", "hard")  # that a new puzzle can be made to
