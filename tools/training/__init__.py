"""Trains the three networks on generated pictures: `python -m tools.training`."""
