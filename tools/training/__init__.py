"""Trains the four networks on generated pictures: `python -m tools.training`."""
