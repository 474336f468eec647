"""Firefox and WebKit, driven by Selenium, for the app's tests and benchmarks."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

PROGRAMS = {"firefox": ("firefox-esr", "geckodriver"), "webkit": ("WebKitWebDriver", "Xvfb")}
PATIENCE = 600  # seconds, for a busy machine

os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")  # or Selenium would fetch drivers, and report its use


def missing_for(name: str) -> list[str]:
    return [program for program in PROGRAMS[name] if not shutil.which(program)]


@contextmanager
def driven(name: str, preferences: dict[str, Any] | None = None) -> Iterator[WebDriver]:
    """With a fresh profile. The preferences are Firefox's."""
    with ExitStack() as leaving:
        driver = _firefox(preferences or {}) if name == "firefox" else _webkit(leaving.enter_context(display()))
        leaving.callback(driver.quit)
        driver.set_script_timeout(PATIENCE)
        yield driver


def _firefox(preferences: dict[str, Any]) -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = str(shutil.which("firefox-esr"))
    options.add_argument("--headless")
    for name, value in preferences.items():
        options.set_preference(name, value)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def _webkit(display: str) -> WebDriver:
    options = webdriver.WebKitGTKOptions()
    service = webdriver.WebKitGTKService(str(shutil.which("WebKitWebDriver")), env=os.environ | {"DISPLAY": display})
    return webdriver.WebKitGTK(options, service)


@contextmanager
def display() -> Iterator[str]:
    """An X display of its own, for what has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
