"""Themes, web apps and accidents for measuring, which training never draws."""
