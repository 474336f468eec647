"""A QR code as text. Its light squares are characters, so it is still there when a pipe has taken its colours."""

import io

import click
import segno

BORDER = 2  # squares
BLOCKS = "█▀▄"


def qr_code(link: str, encoding: str) -> str:
    code = segno.make(link, micro=False)
    if BLOCKS.encode(encoding, "replace").decode(encoding) == BLOCKS:
        text = io.StringIO()
        code.terminal(text, border=BORDER, compact=True)
        return "\n".join(click.style(line, "bright_white", "black") for line in text.getvalue().splitlines())
    light = click.style("##", "bright_white", "bright_white")
    dark = click.style("  ", bg="black")
    return "\n".join("".join(dark if is_dark else light for is_dark in row) for row in code.matrix_iter(border=BORDER))
