"""Writes a command so that bash and PowerShell both take it as the same words."""

import re
from itertools import groupby

BARE = re.compile(r"[\w./:+-]+")
# PowerShell takes curly quotes for straight ones.
ENDS_SINGLE_QUOTES = re.compile("['\u2018-\u201b]")
IS_LIVE_IN_DOUBLE_QUOTES = re.compile(r'["\u201c-\u201e$`!]|\\(\\|$)')


def command_line(words: list[str]) -> str:
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    """The two shells share no escape character. Double quotes come first, since Windows's cmd has only those."""
    if BARE.fullmatch(word):
        return word
    if not IS_LIVE_IN_DOUBLE_QUOTES.search(word):
        return f'"{word}"'
    if not ENDS_SINGLE_QUOTES.search(word):
        return f"'{word}'"
    # Only a path needs both kinds. PowerShell joins the pieces only if the first is bare.
    head, rest = (word[0], word[1:]) if re.match("[A-Za-z./]", word) else ("./", word)
    runs = groupby(rest, lambda character: '"' if ENDS_SINGLE_QUOTES.match(character) else "'")
    return head + "".join(quote + "".join(run) + quote for quote, run in runs)
