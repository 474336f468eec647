import shutil

import pytest

from tools.generator.materials import fonts


@pytest.fixture
def generator_packages():
    try:
        for family in fonts.TRAINED + fonts.PLAYFUL:
            fonts.files(family)
    except SystemExit as missing:
        pytest.skip(str(missing))
    if not shutil.which("chromium"):
        pytest.skip("there is no Chromium on PATH")
