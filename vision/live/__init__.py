"""A camera's frames, one at a time, to boards that several of them agree on.

glimpse   the odds of a board's cells in one frame
memory    the latest few glimpses of one board. The caller keeps it from frame to frame, so nothing is kept here
taken     a board is taken once its pooled glimpses give a sure verdict
"""
