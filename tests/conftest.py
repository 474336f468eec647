import io
import json
import os
import shutil
import sys
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import settings

import cli
from tests.support import SAMPLES

BROWSER_FIXTURES = {"app", "browser", "camera"}
LONG_FILES = {"test_batch", "test_starving", "test_the_unforeseen", "test_training", "test_typings"}

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.register_profile("fuzz", deadline=None, database=None, max_examples=20_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests stay in one process, and so do all the app's, since they share one build."""
    for item in items:
        item.add_marker(pytest.mark.xdist_group("phone" if item.path.parent.name == "phone" else item.path.stem))
        if not BROWSER_FIXTURES.isdisjoint(item.fixturenames):
            item.add_marker(pytest.mark.browser)
        elif item.path.stem in LONG_FILES:
            item.add_marker(pytest.mark.long)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("AKARI_NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder but for the sample pictures."""
    for sample in SAMPLES.glob("*.??g"):
        shutil.copy(sample, tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def akari(folder, monkeypatch, capsys):
    """Runs the command in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["akari", *map(str, arguments)])
        monkeypatch.setattr(
            sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode() if isinstance(stdin, str) else stdin))
        )
        with patch.dict(os.environ):  # which it changes
            code = cli.run()
        out, err = capsys.readouterr()
        results = [json.loads(line) for line in out.splitlines()] if "--json" in arguments else []
        boards = [board for result in results for board in result["boards"]]
        return SimpleNamespace(code=code, out=out, err=err, results=results, boards=boards)

    return run
