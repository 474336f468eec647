"""Draws answers onto pictures."""
