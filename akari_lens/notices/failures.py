"""Turns any exception into an error that the user can be told."""

import logging

from akari_lens.languages import _
from solver.board import BoardError, BoardTooLargeError
from vision.errors import AkariError, TooLargeError, UnreadableError, is_out_of_memory

log = logging.getLogger(__name__)


def explained(error: Exception) -> AkariError:
    """A fresh error, without the traceback that would keep a picture in memory. That goes to the log."""
    log.debug("the work stopped here:", exc_info=error)
    if isinstance(error, AkariError):
        return type(error)(str(error))
    if isinstance(error, BoardError):
        return (TooLargeError if isinstance(error, BoardTooLargeError) else UnreadableError)(str(error))
    if is_out_of_memory(error):
        return TooLargeError.out_of_memory()
    cause = f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
    return AkariError(_("a fault in akari-lens stopped the work ({cause}); please report it").format(cause=cause))
