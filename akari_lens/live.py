"""The viewfinder's two calls, under their released names. They never raise."""

from akari_lens.playing import call
from akari_lens.playing.requests import Json
from vision.arrays import Pixels


def look(pixels: Pixels, request: Json) -> Json:
    return call("look", request, pixels)


def overlay(play: Json) -> Json:
    return call("overlay", play)
