"""Brings each catalogue in line with the sentences in the source, and compiles it: python -m tools.messages

A new sentence is added untranslated, and one that is gone is dropped. Any .po files that are named supply
translations, to the catalogue of their language.
"""

from collections.abc import Iterator
from pathlib import Path

import click
import polib
from babel.messages.extract import extract_from_file
from babel.messages.plurals import get_plural

from akari_lens.languages.choice import DOMAIN, LOCALES

ROOT = Path(__file__).parent.parent
PACKAGES = ("solver", "vision", "akari_lens")
EXTRACTORS = {".py": "python", ".js": "javascript"}
KEYWORDS = {"_": None, "N_": None, "ngettext": (1, 2), "Nn_": (1, 2)}


def sources() -> list[Path]:
    paths = [path for package in PACKAGES for path in sorted((ROOT / package).rglob("*"))]
    return [path for path in [*paths, ROOT / "cli.py"] if path.suffix in EXTRACTORS]


def in_source() -> Iterator[tuple[Path, tuple[str, ...]]]:
    """Each message where it is said: its English, or its English for one and for many."""
    for path in sources():
        for _line, message, *_ in extract_from_file(EXTRACTORS[path.suffix], path, KEYWORDS):
            yield path, (message,) if isinstance(message, str) else message


def update(path: Path, supplied: list[polib.POFile]) -> polib.POFile:
    old = polib.pofile(path)
    language = old.metadata["Language"]
    files = [old, *(file for file in supplied if file.metadata.get("Language", language) == language)]
    known = {entry.msgid: entry for file in files for entry in file.translated_entries()}
    unfinished = {entry.msgid: entry for entry in old}

    new = polib.POFile(wrapwidth=120)
    new.header = old.header
    new.metadata = old.metadata
    for english, *for_many in dict.fromkeys(message for _path, message in in_source()):
        entry = known.get(english) or unfinished.get(english)
        if entry is None or bool(entry.msgid_plural) != bool(for_many):
            forms = range(int(old.metadata["Plural-Forms"].split(";")[0].split("=")[1]) if for_many else 0)
            entry = polib.POEntry(msgid=english, msgstr_plural=dict.fromkeys(forms, ""))
        entry.msgid_plural = "".join(for_many)
        new.append(entry)
    new.save(str(path), newline="\n")
    compiled(path).parent.mkdir(parents=True, exist_ok=True)
    new.save_as_mofile(str(compiled(path)))
    return new


def compiled(path: Path) -> Path:
    """Where gettext looks for this catalogue."""
    return path.with_suffix("") / "LC_MESSAGES" / f"{DOMAIN}.mo"


def start(language: str) -> None:
    catalogue = polib.POFile()
    catalogue.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": get_plural(language).plural_forms,
    }
    catalogue.save(str(LOCALES / f"{language}.po"))


@click.command(help=__doc__)
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False))
@click.option("--add", "language", metavar="CODE", help="Start a catalogue for this language, such as de.")
def main(files: tuple[str, ...], language: str | None) -> None:
    if language and not (LOCALES / f"{language}.po").exists():
        start(language)
    for path in sorted(LOCALES.glob("*.po")):
        catalogue = update(path, [polib.pofile(file) for file in files])
        missing = [entry for entry in catalogue if not entry.translated()]
        click.echo(f"{path.name}: {len(catalogue)} messages, {len(missing)} to translate")
        for entry in missing:
            click.echo(f"  {entry.msgid}")


if __name__ == "__main__":
    main()
