"""Writes one simulated video for Chromium's fake camera. Its truth goes into a .json of the same name."""

from pathlib import Path

import click

from tools.videos.files import write_video
from tools.videos.plot import random_plot


@click.command(help=__doc__)
@click.argument("seed")
@click.argument("video", metavar="VIDEO.mjpeg", type=click.Path(dir_okay=False, path_type=Path))
def main(seed: str, video: Path) -> None:
    if video.suffix != ".mjpeg":
        raise click.BadParameter("Chromium knows the format by its name, so end that in .mjpeg")
    write_video(random_plot(seed), video)


if __name__ == "__main__":
    main()
