"""Draws screenshots and simulated photos whose boards are known."""
