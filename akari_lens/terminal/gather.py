"""Turns the arguments into inputs: files, a folder's files, links, standard input and the clipboard."""

import glob
import io
import os
import re
import sys

from akari_lens.asking.inputs import (
    PICTURE_NAME,
    Input,
    empty_folder,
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


def gather(
    arguments: tuple[str, ...], clipboard: bool, with_texts: bool = False, is_marking: bool = False
) -> list[Input]:
    """`with_texts` takes a folder's text boards too. `is_marking` names them, so that no pupil goes unmarked unseen."""
    names = [name for argument in arguments for name in _matches(argument)]
    named = set(map(os.path.realpath, filter(os.path.exists, names)))
    inputs = []
    for name in names:
        if name != "-" and os.path.isdir(name):
            files, notes = from_folder(name, with_texts or is_marking, named)
            for note in notes:
                console.warn(f"{note}.")
            inputs += _without_texts(name, files, named) if is_marking else files
        else:
            inputs.append(from_argument(name))
    return inputs + _from_clipboard() if clipboard else inputs


def with_home(arguments: list[str]) -> list[str]:
    """Expands ~ on Windows, where no shell does that for a program."""
    is_windows = os.name == "nt"
    return [os.path.expanduser(word) if is_windows and re.match(r"~($|[\\/])", word) else word for word in arguments]


def _matches(argument: str) -> list[str]:
    """Expands * and ? on Windows, where a bracket is no wildcard."""
    if os.name != "nt" or os.path.exists(argument):
        return [argument]
    return sorted(glob.glob(argument.replace("[", "[[]")), key=natural_order) or [argument]


def _without_texts(folder: str, files: list[Input], named: set[str]) -> list[Input]:
    warning = _("{path}: skipped: a folder gives only its pictures and PDFs, so name this file too.")
    texts = [each for each in files if each.file_name and not each.format and not PICTURE_NAME.fullmatch(each.label)]
    for text in texts:
        if os.path.realpath(text.label) not in named:
            console.warn(warning.format(path=text.label))
    return [each for each in files if each not in texts] or [empty_folder(folder)]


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
