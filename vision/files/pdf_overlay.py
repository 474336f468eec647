"""Lays a drawing over a PDF's page, so that every viewer shows it in place and on top."""

import pikepdf
from pikepdf import Array, Dictionary, Name, Object, Page, Pdf, Rectangle

PRINTED = 4  # an annotation's flag
READ_ONLY = 64  # an annotation's flag
CLOSERS = {"q": "Q", "BT": "ET", "BMC": "EMC", "BDC": "EMC"}  # of the graphics state, text, and layers or other marks
BRACKETS = {*CLOSERS, *CLOSERS.values()}


def lay_over(document: Pdf, page: Page, drawing: Object, box: Rectangle) -> None:
    """The drawing is a form in the page's own coordinates, and lies within the box."""
    _isolate_content(document, page)
    listed = page.obj.get(Name.Annots)
    annotations = list(listed.as_list()) if isinstance(listed, Array) else []
    if not any(_covers(annotation, box) for annotation in annotations):
        page.contents_add(f"\n{page.add_resource(drawing, Name.XObject)} Do\n".encode())
        return
    # Viewers draw the content, then the annotations in their order, and then the form fields.
    if any(_is_field(annotation, box) for annotation in annotations):
        document.generate_appearance_streams()
    below = [_frozen(document, each) if _is_field(each, box) and Name.AP in each else each for each in annotations]
    on_top = _stamp(document, Rect=box.as_array(), AP=Dictionary(N=drawing), F=PRINTED | READ_ONLY)
    page.obj.Annots = Array([*below, on_top])


def enlarge(page: Page, box: Rectangle) -> None:
    """So that all of the box is on the page."""
    for name, old in ((Name.CropBox, Rectangle(page.cropbox)), (Name.MediaBox, Rectangle(page.mediabox))):
        corners = min(old.llx, box.llx), min(old.lly, box.lly), max(old.urx, box.urx), max(old.ury, box.ury)
        page.obj[name] = Array(corners)


def _isolate_content(document: Pdf, page: Page) -> None:
    """Close what it leaves open, and bracket it with q and Q, so that no scale, clip or layer carries over."""
    closers = list[str]()
    spare = set[int]()
    for index, step in enumerate(pikepdf.parse_content_stream(page, " ".join(BRACKETS))):
        operator = str(step.operator)
        if operator in CLOSERS:
            closers.insert(0, CLOSERS[operator])
        elif operator in closers:
            closers.remove(operator)
        elif operator == "Q":
            spare.add(index)
    if spare:  # each would close our bracket; PDFium passes over them, and Poppler stops there
        page.obj.Contents = document.make_stream(_without_brackets(page, spare))
    page.contents_add(b"q\n", prepend=True)
    page.contents_add("\n".join(["", *closers, "Q"]).encode())


def _without_brackets(page: Page, unwanted: set[int]) -> bytes:
    steps = pikepdf.parse_content_stream(page)
    brackets = [index for index, step in enumerate(steps) if str(step.operator) in BRACKETS]
    dropped = {brackets[number] for number in unwanted}
    return pikepdf.unparse_content_stream([step for index, step in enumerate(steps) if index not in dropped])


def _covers(annotation: Object, box: Rectangle) -> bool:
    if not isinstance(annotation, Dictionary) or annotation.get(Name.Subtype) in (Name.Link, Name.Popup):
        return False
    try:
        own = Rectangle(Array(annotation.Rect))
    except (AttributeError, TypeError):
        return False  # it has no place, so no viewer draws it
    return own.llx < box.urx and box.llx < own.urx and own.lly < box.ury and box.lly < own.ury


def _is_field(annotation: Object, box: Rectangle) -> bool:
    return _covers(annotation, box) and annotation.get(Name.Subtype) == Name.Widget


def _frozen(document: Pdf, field: Object) -> Object:
    """A stamp that looks like the field, and so can be drawn over."""
    return _stamp(document, **{key: field[f"/{key}"] for key in ("Rect", "AP", "AS", "F", "OC") if f"/{key}" in field})


def _stamp(document: Pdf, **entries: object) -> Object:
    return document.make_indirect(Dictionary(None, Type=Name.Annot, Subtype=Name.Stamp, **entries))
