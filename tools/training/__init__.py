"""Trains the two networks on generated pictures: `python -m tools.training`."""
