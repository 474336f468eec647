"""Turns the arguments into inputs: files, a folder's files, links, standard input and the clipboard."""

import glob
import io
import os
import re
import sys
from pathlib import Path

from akari_lens.inputs import Input, from_argument, from_bytes, from_file
from akari_lens.languages import catalogues
from akari_lens.terminal import console
from solver import BoardError
from solver.formats import parse
from solver.language import N_, _
from vision.errors import AkariError, MissingProgramError, NoBoardError, TooLargeError, UnreadableError
from vision.files.atomic import is_ours

PICTURE_NAME = re.compile(r".*\.(jpe?g|png|gif|bmp|tiff?|webp|avif|hei[cf]|pdf)", re.IGNORECASE | re.DOTALL)
TEXT_NAME = re.compile(r".*\.(txt|[ct]sv|md|url|webloc|sav)", re.IGNORECASE | re.DOTALL)
ANSWER_NAME = re.compile(r".*\.(solved|hint|check)\.\w+", re.DOTALL)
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


def is_earlier_answer(given: Input) -> bool:
    path = given.content
    return isinstance(path, Path) and bool(ANSWER_NAME.fullmatch(path.name)) and is_ours(path)


def _expanded(argument: str, with_texts: bool) -> list[Input]:
    if argument != "-" and os.path.isdir(argument):
        return _from_folder(argument, with_texts)
    if os.name == "nt" and not os.path.exists(argument) and (matches := glob.glob(argument)):
        return [from_file(match) for match in sorted(matches, key=_natural)]  # no shell does this there
    return [from_argument(argument)]


def _from_folder(folder: str, with_texts: bool) -> list[Input]:
    try:
        names = [entry.name for entry in os.scandir(folder) if entry.is_file()]
    except OSError as error:
        return [Input(folder, UnreadableError.because(error))]
    shown = sorted((name for name in names if not name.startswith(".")), key=_natural)
    files = [file for name in shown if not is_earlier_answer(file := from_file(os.path.join(folder, name)))]
    # A damaged picture is reported; notes and other files that lie about are passed over.
    taken = [
        file for file in files if file.format or PICTURE_NAME.fullmatch(file.label) or (with_texts and _is_board(file))
    ]
    return taken or [Input(folder, NoBoardError(_("the folder holds no picture or PDF; name one that does")))]


def _is_board(file: Input) -> bool:
    """A text that cannot be read may be a note or a mistyped board, so it is named, and fails nothing."""
    try:
        return bool(parse(file.text(), catalogues()).boards)
    except (AkariError, BoardError) as error:
        if TEXT_NAME.fullmatch(file.label):
            console.warn(_("{path}: skipped: {cause}.").format(path=file.label, cause=error))
        return False


def _natural(name: str) -> list[str]:
    """Sorts page2 before page10."""
    return [*(part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())), name]


def _from_clipboard() -> list[Input]:
    from PIL import Image, ImageGrab, UnidentifiedImageError

    label = "clipboard"
    try:
        content = ImageGrab.grabclipboard()
        if isinstance(content, Image.Image):
            content.save(encoded := io.BytesIO(), "PNG", compress_level=1)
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
