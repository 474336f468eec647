"""What the page asks of the engine, on plain data. The server and the app both call this.

It imports no web framework, decoder or PDF library. `calls.py` has the table.
"""

from akari_lens.playing.calls import call

__all__ = ["call"]
