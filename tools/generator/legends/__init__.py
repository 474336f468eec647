"""Boards in a random legend."""
