"""Builds the app, serves it for tests, and measures it."""
