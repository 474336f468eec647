"""The Akari puzzle: boards, their text forms and their solutions. It knows nothing of pictures."""

from solver.board import Board, BoardError
from solver.search import Result, solve

__all__ = ["Board", "BoardError", "Result", "solve"]
