"""No text that a release read rightly is refused, or read otherwise. AKARI_TYPINGS says how many to try."""

import json
import os

from akari_lens.languages import catalogues
from solver import BoardError
from solver.formats import parse
from tests.release.readings import CHECKED, RECORD, RELEASES, checksum
from tests.release.typings import typing

RECORDED = json.loads(RECORD.read_text())


def read(text):
    try:
        return list(map(str, parse(text, catalogues()).boards))
    except BoardError as error:
        return str(error)


def test_the_texts_are_those_that_the_releases_were_given():
    assert checksum([typing(seed) for seed in range(CHECKED)]) == RECORDED["checksum"]


def test_what_either_release_read_rightly_is_still_read():
    count = int(os.environ.get("AKARI_TYPINGS", 3000))
    verdicts = ["".join(RECORDED[release]) for release in RELEASES]
    promised = {seed: typing(seed) for seed in range(count) if any(each[seed] == "1" for each in verdicts)}
    assert len(promised) > count / 2
    assert [seed for seed, (text, boards) in promised.items() if read(text) != boards] == []
