"""Turns the arguments into inputs: files, a folder's files, links, standard input and the clipboard."""

import glob
import io
import os
import sys
from pathlib import Path

from akari_lens.asking.inputs import (
    PICTURE_NAME,
    Input,
    from_argument,
    from_bytes,
    from_file,
    from_folder,
    natural_order,
)
from akari_lens.languages import N_, _
from akari_lens.terminal import console
from vision.errors import MissingProgramError, TooLargeError, UnreadableError

NO_PICTURE = N_("it holds no picture; take or copy a screenshot first")
if sys.platform != "win32":
    NO_PICTURE = N_(
        "it holds no picture, and a copied file cannot be read from it; copy a screenshot, or name the file"
    )


def gather(arguments: tuple[str, ...], clipboard: bool, with_texts: bool = False) -> list[Input]:
    """`with_texts` takes a folder's text boards as well as its pictures."""
    inputs = [given for argument in arguments for given in _expanded(argument, with_texts)]
    return inputs + _from_clipboard() if clipboard else inputs


def name_typed_boards(arguments: tuple[str, ...]) -> None:
    """Those in a folder are passed over, and a pupil must not go unmarked without a word."""
    warning = _("{path}: skipped: a folder gives only its pictures and PDFs, so name this file too.")
    named = set(map(os.path.realpath, arguments))
    for folder in filter(os.path.isdir, arguments):
        for given in _from_folder(folder, with_texts=True):
            is_text = isinstance(given.content, Path) and not given.format and not PICTURE_NAME.fullmatch(given.label)
            if is_text and os.path.realpath(given.label) not in named:
                console.warn(warning.format(path=given.label))


def _expanded(argument: str, with_texts: bool) -> list[Input]:
    if argument != "-" and os.path.isdir(argument):
        return _from_folder(argument, with_texts)
    matches = glob.glob(argument) if os.name == "nt" and not os.path.exists(argument) else []
    if matches:
        return [from_file(match) for match in sorted(matches, key=natural_order)]  # no shell does this there
    return [from_argument(argument)]


def _from_folder(folder: str, with_texts: bool) -> list[Input]:
    inputs, notes = from_folder(folder, with_texts)
    for note in notes:
        console.warn(f"{note}.")
    return inputs


def _from_clipboard() -> list[Input]:
    from PIL import Image, ImageGrab, UnidentifiedImageError

    label = "clipboard"
    try:
        content = ImageGrab.grabclipboard()
        if isinstance(content, Image.Image):
            encoded = io.BytesIO()
            content.save(encoded, "PNG", compress_level=1)
            return [from_bytes(label, encoded.getvalue(), label)]
    except UnidentifiedImageError:
        content = None
    except OSError as error:
        cause = " ".join(str(error).split())
        return [
            Input(
                label,
                UnreadableError(
                    _("it cannot be read ({cause}); save the picture, and give that file").format(cause=cause)
                ),
            )
        ]
    except NotImplementedError:
        return [Input(label, MissingProgramError(_("reading it needs a helper; install wl-clipboard or xclip")))]
    except Image.DecompressionBombError:
        return [Input(label, TooLargeError(_("its picture is too large; save it to a file, and give that")))]
    if content:
        return [from_file(name) for name in content]
    return [Input(label, UnreadableError(_(NO_PICTURE)))]
