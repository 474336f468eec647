"""How large an input may be. Each limit is checked before anything is decoded."""

from vision.errors import TooLargeError

MAX_FILE = 400_000_000  # bytes
MAX_PIXELS = 250_000_000
MAX_PICTURE_SIDE = 32_000  # pixels; OpenCV warps nothing longer
MAX_PAGES = 2000
MAX_PAGE_SIDE = 14_400  # points: 200 inches


def check_file(size: int) -> None:
    if size > MAX_FILE:
        raise TooLargeError(f"the file is over {MAX_FILE // 10**6} MB; save a smaller copy, or only the pages you need")


def check_picture(width: int, height: int) -> None:
    if width * height > MAX_PIXELS or max(width, height) > MAX_PICTURE_SIDE:
        limit = f"{MAX_PIXELS // 10**6} megapixels or {MAX_PICTURE_SIDE:,} pixels a side"
        raise TooLargeError(f"the picture is {width}x{height}, over {limit}; crop it or save a smaller copy")


def check_pages(count: int, most: int = MAX_PAGES) -> None:
    if count > most:
        raise too_many_pages(most)


def too_many_pages(most: int) -> TooLargeError:
    return TooLargeError(f"the file has over {most} pages; split it into smaller files")


def check_page(width: float, height: float) -> None:
    if max(width, height) > MAX_PAGE_SIDE:
        raise TooLargeError(f"a page is over {MAX_PAGE_SIDE // 72} inches long; print it to a smaller paper size")
