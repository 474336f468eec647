"""A camera's frames, one at a time, to boards that several of them agree on.

looking   one frame's stages in their order
pooling   the odds of a board's cells in one frame, a glimpse, and in several together
memory    the latest few glimpses of one board. The caller keeps it from frame to frame, so nothing is kept here
sighting  a board is taken once its pooled glimpses give a sure verdict
advice    what to tell the player
"""
