"""Reads the boards in a camera's frames or a watched window's, and follows the marks that are made on them."""
