"""Has Click give its help and its errors in the player's language."""

import gettext
import os
import re
import sys
from copy import copy
from typing import Any

import click

from akari_lens.asking import values
from akari_lens.languages import N_, Nn_, _
from akari_lens.languages.choice import DOMAIN, LANGUAGES, LOCALES

# Those of Click's own sentences that our commands can bring about.
CLICK_SAYS = (
    N_("Usage:"),
    N_("Options"),
    N_("Commands"),
    N_("[OPTIONS]"),
    N_("COMMAND [ARGS]..."),
    N_("Show this message and exit."),
    N_("Error: {message}"),
    N_("Try '{command} {option}' for help."),
    N_("Missing command."),
    N_("Missing option"),
    N_("Missing argument"),
    N_("No such command {name!r}."),
    N_("No such option {name!r}."),
    N_("Option {name!r} does not take a value."),
    N_("Invalid value for {param_hint}: {message}"),
    N_("{value} is not in the range {range}."),
    Nn_("Option {name!r} requires an argument.", "Option {name!r} requires {nargs} arguments."),
    Nn_("{value!r} is not {choice}.", "{value!r} is not one of {choices}."),
    Nn_("Got unexpected extra argument ({args})", "Got unexpected extra arguments ({args})"),
    Nn_("Did you mean {possibility}?", "(Did you mean one of: {possibilities}?)"),
)


def tell_click(language: str) -> None:
    """It asks gettext for its own sentences, and gettext asks the environment for the language."""
    gettext.bindtextdomain(DOMAIN, LOCALES)
    gettext.textdomain(DOMAIN)
    os.environ["LANGUAGE"] = language


def language_in(words: list[str]) -> str:
    """Looks ahead for --lang, since a fault in any other argument is to be reported in that language."""
    if not any(word.startswith("--lang") for word in words):
        return _default_language()
    only_language = click.Command(None, params=[click.Option(["--lang"])], add_help_option=False)
    context = only_language.make_context(None, list(words), resilient_parsing=True, ignore_unknown_options=True)
    language = context.params.get("lang")
    return str(language) if language in LANGUAGES else _default_language()


def _default_language() -> str:
    """The system's, for a person. What a script reads stays the same on every machine."""
    if not sys.stdout.isatty():
        return "en"
    codes = (re.split("[_.@-]", name)[0] for name in _system_locales())
    return next((code for code in codes if code in LANGUAGES), "en")


def _system_locales() -> list[str]:
    """In order of preference, from where gettext looks."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if os.environ.get(variable):
            return os.environ[variable].split(":")
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    return []


class TranslatedCommand(click.Command):
    """Its help is written once, in English, and translated when it is shown."""

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [_(piece) for piece in super().collect_usage_pieces(ctx)]

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        shown = _translated(self, "help")
        shown.params = [_translated(parameter, "help", "metavar") for parameter in self.get_params(ctx)]
        shown.add_help_option = False  # it is among those already
        if isinstance(self, click.Group):
            shown.commands = {name: _translated(command, "help") for name, command in self.commands.items()}
        click.Command.format_help(shown, ctx, formatter)


class Group(TranslatedCommand, click.Group):
    command_class = TranslatedCommand


class WholeNumber(click.IntRange):
    """Click's refusal of a word names this type in English."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return super().convert(values.whole_number(value), param, ctx)
        except ValueError as error:
            self.fail(str(error), param, ctx)


def _translated(original: Any, *attributes: str) -> Any:
    shown = copy(original)
    for name in attributes:
        text = getattr(original, name, None)
        if text:
            setattr(shown, name, _(text))
    return shown
