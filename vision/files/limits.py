"""How large an input may be. Each limit is checked before anything is decoded."""

from solver.language import _
from vision.errors import TooLargeError

MAX_FILE = 400_000_000  # bytes
MAX_PIXELS = 250_000_000
MAX_PICTURE_SIDE = 32_000  # pixels; OpenCV warps nothing longer
MAX_PAGES = 2000
MAX_PAGE_SIDE = 14_400  # points: 200 inches


def check_file(size: int) -> None:
    if size > MAX_FILE:
        raise TooLargeError(
            _("the file is over {most} MB; save a smaller copy, or only the pages you need").format(
                most=MAX_FILE // 10**6
            )
        )


def check_picture(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_PICTURE_SIDE:
        raise TooLargeError(
            _(
                "the picture is {width}x{height}, over {megapixels} megapixels or {side:,} pixels a side; crop it or "
                "save a smaller copy"
            ).format(width=width, height=height, megapixels=MAX_PIXELS // 10**6, side=MAX_PICTURE_SIDE)
        )


def check_pages(count: int, most: int = MAX_PAGES) -> None:
    if count > most:
        raise too_many_pages(most)


def too_many_pages(most: int) -> TooLargeError:
    return TooLargeError(_("the file has over {most} pages; split it into smaller files").format(most=most))


def check_page(width: float, height: float) -> None:
    if max(width, height) > MAX_PAGE_SIDE:
        raise TooLargeError(
            _("a page is over {most} inches long; print it to a smaller paper size").format(most=MAX_PAGE_SIDE // 72)
        )
