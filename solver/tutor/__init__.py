"""Explains a puzzle to a person: hints, mistakes, faults and difficulty."""
