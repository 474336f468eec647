"""Makes Click's flags from the options' one definition."""

from collections.abc import Callable
from typing import Any

import click

from akari_lens.asking.options import OPTIONS, Option, Reading

Callback = Callable[..., Any]
Decorator = Callable[[Callback], Callback]


def flags_of(command: str) -> Decorator:
    """Its own come first. The language is left out, since a terminal has another default."""
    options = sorted(OPTIONS[command].items(), key=lambda each: each[0] in Reading.__annotations__)
    return stacked(*(flag_for(name, option) for name, option in options if name != "lang"))


def flag_for(name: str, option: Option) -> Decorator:
    flag = "--" + name.replace("_", "-")
    if option.is_flag:
        return click.option(flag, is_flag=True, help=option.help)
    kind = click.Choice(option.choices, case_sensitive=False) if option.choices else option.parse
    return click.option(
        flag, type=kind, default=option.default, multiple=option.is_repeated, metavar=option.metavar, help=option.help
    )


def stacked(*decorators: Decorator) -> Decorator:
    def decorate(command: Callback) -> Callback:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate
