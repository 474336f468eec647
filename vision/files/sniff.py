"""Knows a file by its first bytes."""

import re

from solver.language import _
from vision.errors import UnreadableError

HEAD = 1024  # bytes
ENCODINGS = ["utf-8", "windows-1252", "latin-1"]  # of text that has no BOM

_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # as .xlsx, .ods and .docx begin; and .xls and .doc
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "WEBP": rb"RIFF....WEBP",
    "AVIF": rb"....ftyp(....){0,8}avi[fs]",
    "HEIF": rb"....ftyp(hei[cxms]|hev[cxms]|m[is]f1)",
    "PDF": rb".*%PDF-",
}
_NOT_READ = {
    "JPEG XL": (b"\xff\x0a", b"\0\0\0\x0cJXL "),
    "JPEG 2000": (b"\xff\x4f\xff\x51", b"\0\0\0\x0cjP  "),
    "Photoshop": (b"8BPS\0",),
}


def format_of(head: bytes) -> str | None:
    """Pillow's name for the picture format, "PDF", or None for anything else."""
    return next((name for name, signature in _SIGNATURES.items() if re.match(signature, head[:HEAD], re.DOTALL)), None)


def as_text(data: bytes) -> str:
    if not data:
        raise UnreadableError(_("it is empty; save or copy it again"))
    for kind, starts in _NOT_READ.items():
        if data.startswith(starts):
            raise UnreadableError(_("{kind} pictures are not read; save it as JPEG or PNG").format(kind=kind))
    if data.startswith(_OFFICE_FILES):
        raise UnreadableError(_("it is an office document or an archive; save a spreadsheet as CSV, a page as PDF"))
    from bs4.dammit import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=ENCODINGS).unicode_markup or ""
    text = text.rstrip("\x1a\0")  # old editors' end marks
    if re.search("[\0-\x08\x0e-\x1a]", text):
        raise UnreadableError(_("it is no picture, PDF or board text; save it as JPEG or PNG and try again"))
    return text
