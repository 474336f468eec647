"""What can go wrong with an input. Each error carries its JSON code and its exit code."""

from collections.abc import Iterator
from contextlib import contextmanager

OPENCV_OUT_OF_MEMORY = -4


class AkariError(Exception):
    """The message is one sentence for the user: the cause, and what to try."""

    code = "failed"
    exit_code = 4


class UsageError(AkariError):
    code, exit_code = "usage", 2


class NoBoardError(AkariError):
    code, exit_code = "no-board", 3


class UnreadableError(AkariError):
    code = "unreadable"

    @classmethod
    def damaged(cls, what: str) -> "UnreadableError":
        return cls(f"the {what} is damaged or cut short; save or copy it again")

    @classmethod
    def because(cls, error: OSError) -> "UnreadableError":
        if isinstance(error, FileNotFoundError):
            return cls("there is no such file; check its name and folder")
        return cls(f"it cannot be read ({error.strerror}); check its name and permissions")


class TooLargeError(AkariError):
    code = "too-large"

    @classmethod
    def out_of_memory(cls) -> "TooLargeError":
        return cls("there is not enough memory for it; save a smaller copy, or use --jobs 1")


class UnwritableError(AkariError):
    code = "unwritable"


class MissingProgramError(AkariError):
    code = "missing-program"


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
