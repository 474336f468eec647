"""What reading a text gives."""

from dataclasses import dataclass, field

from solver.board import Board


@dataclass(frozen=True)
class Parsed:
    boards: list[Board]  # at least one
    warnings: list[str] = field(default_factory=list)  # lower-case clauses with no final stop
    titles: dict[int, str] = field(default_factory=dict)  # the line above a board, by the board's number from 1
