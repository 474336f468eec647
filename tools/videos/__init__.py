"""Simulated hand-held videos of a puzzle book, and what measures the live camera on them."""
