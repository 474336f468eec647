"""Fits the reader's weights and thresholds to its networks, on generated pictures."""
