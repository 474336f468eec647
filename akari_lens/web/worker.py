"""Inside one of the server's worker processes."""

import ctypes
import platform
import signal
import warnings
from collections.abc import Callable
from importlib import import_module
from typing import TypeVar

from akari_lens.languages import speaking
from akari_lens.notices import logs
from akari_lens.notices.failures import explained
from vision.errors import AkariError

T = TypeVar("T")


def prepare(is_verbose: bool) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # Pebble's handler would wait for a long call into C to end
    warnings.filterwarnings("ignore", module=r"PIL\.")
    if is_verbose:
        logs.hold()
    for name in ("web.api", "web.work", "playing.viewing"):  # now, and not while the first request waits
        import_module(f"akari_lens.{name}")


def perform(language: str, work: Callable[..., T], *arguments: object) -> tuple[T | AkariError, logs.Records]:
    with speaking(language):
        try:
            return work(*arguments), logs.held()
        except Exception as error:
            return explained(error), logs.held()
        finally:
            _give_memory_back()


def _give_memory_back() -> None:
    """GNU's C library keeps the memory that pictures of many sizes leave behind, unless it is asked."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
