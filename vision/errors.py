"""What can go wrong with an input. Each error carries its JSON code and its exit code."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from solver.language import N_, _

Code = Literal[
    "usage",
    "no-board",
    "unreadable",
    "too-large",
    "unwritable",
    "missing-program",
    "failed",
    "busy",
    "forbidden",
    "not-found",
]
OPENCV_OUT_OF_MEMORY = -4
# The system words its errors in English. A rarer one is passed on as it is.
SYSTEM_ERRORS = (
    N_("Permission denied"),
    N_("Operation not permitted"),
    N_("No such file or directory"),
    N_("No space left on device"),
    N_("Read-only file system"),
    N_("Is a directory"),
    N_("Not a directory"),
    N_("File exists"),
    N_("File name too long"),
    N_("File too large"),
    N_("Input/output error"),
)


class AkariError(Exception):
    """The message is one sentence for the user: the cause, and what to try."""

    code: Code = "failed"
    exit_code = 4


class UsageError(AkariError):
    code: Code = "usage"
    exit_code = 2


class NoBoardError(AkariError):
    code: Code = "no-board"
    exit_code = 3


class UnreadableError(AkariError):
    code: Code = "unreadable"

    @classmethod
    def damaged(cls, what: str) -> "UnreadableError":
        return cls(_("the {what} is damaged or cut short; save or copy it again").format(what=what))

    @classmethod
    def because(cls, error: OSError) -> "UnreadableError":
        if isinstance(error, FileNotFoundError):
            return cls(_("there is no such file; check its name and folder"))
        return cls(_("it cannot be read ({cause}); check its name and permissions").format(cause=cause_of(error)))


class TooLargeError(AkariError):
    code: Code = "too-large"

    @classmethod
    def out_of_memory(cls) -> "TooLargeError":
        return cls(_("there is not enough memory for it; save a smaller copy"))


class UnwritableError(AkariError):
    code: Code = "unwritable"


class MissingProgramError(AkariError):
    code: Code = "missing-program"


def cause_of(error: OSError) -> str:
    return _(error.strerror) if error.strerror in SYSTEM_ERRORS else error.strerror or str(error)


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, MemoryError) or getattr(error, "code", None) == OPENCV_OUT_OF_MEMORY


@contextmanager
def decoding(what: str) -> Iterator[None]:
    """Decoders raise errors of every class on a damaged file."""
    try:
        yield
    except AkariError:
        raise
    except Exception as error:
        if is_out_of_memory(error):
            raise TooLargeError.out_of_memory() from error
        raise UnreadableError.damaged(what) from error
