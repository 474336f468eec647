"""A camera's frames, or a watched window's, to boards that are surely read, and the marks that are made on those.

looking    one frame's stages in their order
detection  one grid in one frame: it is matched with a track, and decided on as a photo is
track      what is remembered of one board. The caller keeps it, so nothing is kept here
pooling    the probabilities of a board's cells in one frame, an observation, and in several together
marks      the marks on a taken board, which change only where frames show a cell clear and agree
covering   which cells are cut by the frame's edge, or under a hand or a pen
squaring   lays a lattice exactly on a board that a screen shows square on
landmarks  whether a board on a screen is where it was
advice     what to tell the player
"""
