"""What the page asks of the engine, on plain data. The server and the app both call this.

It imports no web framework, decoder or PDF library. docs/web.md lists the requests and replies.
"""

from akari_lens.playing.calls import call, read
from akari_lens.playing.opening import for_page
from akari_lens.playing.plays import answered

__all__ = ["answered", "call", "for_page", "read"]
