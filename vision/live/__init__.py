"""A camera's frames, one at a time, to boards that are surely read, and the marks that are made on those.

looking   one frame's stages in their order
screen    the boards in a shared window
pooling   the odds of a board's cells in one frame, a glimpse, and in several together
covering  which cells are cut by the frame's edge, or under a hand or a pen
squaring  lays a lattice exactly on a board that a screen shows square on
landmarks whether a board on a screen is where it was
marks     the marks on a taken board, which change only where frames show a cell clear and agree
memory    the latest few glimpses of one board, and its marks. The caller keeps it, so nothing is kept here
sighting  a board is taken once one glimpse, or several pooled, give a sure verdict; from then on it is known
advice    what to tell the player
"""
