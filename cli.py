"""The `akari` command: options, calls and exit codes."""

try:
    import gc

    gc.set_threshold(200_000)  # importing makes many objects and no garbage

    import io
    import os
    import signal
    import sys
    import warnings
    from collections.abc import Callable
    from dataclasses import replace
    from pathlib import Path
    from typing import Any

    import click

    import akari_lens
    from akari_lens.asking import arguments, values
    from akari_lens.commands.answer import Answer, Command
    from akari_lens.commands.check import Check
    from akari_lens.commands.read import Read
    from akari_lens.commands.solve import Solve
    from akari_lens.known import knowing
    from akari_lens.languages import LANGUAGES, N_, _, naming_flags, speaking
    from akari_lens.notices import logs
    from akari_lens.notices.failures import explained
    from akari_lens.saving.destinations import Book
    from akari_lens.saving.legends import LegendFile
    from akari_lens.terminal import console
    from akari_lens.terminal.doubts import Retry
    from akari_lens.terminal.gather import gather, with_home
    from akari_lens.terminal.printing import Printer
    from akari_lens.terminal.run import Files, run_command
    from akari_lens.terminal.usage import Group, WholeNumber, language_in, tell_click
    from solver.formats import WRITERS
    from solver.search import DEFAULT_TIMEOUT
    from solver.turns import SYMMETRIES
    from solver.tutor import DEPTHS, GRADES
    from vision.drawing.figures import PAPERS, STYLES
    from vision.errors import UsageError
    from vision.options import READERS, Options
except KeyboardInterrupt:  # importing is most of a short run, so it is where Ctrl-C lands
    raise SystemExit(130) from None

INTERRUPTED = 130  # as a shell reports it
PIPE_CLOSED = 141  # as a shell reports it
# A retry command writes these itself,
ABOUT_THE_DOUBT = ("clipboard", "board", "settings", "tiles", "size", "corners", "accept", "ask")
OF_THE_BATCH = ("csv",)  # and leaves these out, as one board's table would take the place of the whole

Callback = Callable[..., Any]


def _with(*options: Callable[[Callback], Callback]) -> Callable[[Callback], Callback]:
    def decorate(command: Callback) -> Callback:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _be_verbose(_context: click.Context, _option: click.Parameter, is_verbose: bool) -> None:
    if is_verbose:
        logs.send_to(console.Log())


def _show_version(context: click.Context, _option: click.Parameter, is_wanted: bool) -> None:
    if is_wanted:
        console.write(_("akari, version {version}").format(version=akari_lens.__version__))
        context.exit()


def _language() -> str:
    return language_in(sys.argv[1:])


common_options = _with(
    click.option("--lang", type=click.Choice(LANGUAGES), default=_language, help=N_("The language of every sentence.")),
    click.option(
        "-v",
        "--verbose",
        is_flag=True,
        expose_value=False,
        callback=_be_verbose,
        help=N_("Log each stage, and any traceback."),
    ),
)
reading_options = _with(
    click.argument("inputs", nargs=-1, metavar=N_("INPUT...")),
    click.option("--clipboard", is_flag=True, help=N_("Read the picture on the clipboard.")),
    click.option("--json", "as_json", is_flag=True, help=N_("Print JSON Lines in place of text.")),
    click.option("--ocr", type=click.Choice(READERS), default="auto", help=N_("Who reads the digits.")),
    click.option(
        "--board", type=WholeNumber(1), metavar="N", help=N_("Take only this board, counted in reading order.")
    ),
    click.option(
        "--set",
        "settings",
        type=arguments.setting,
        multiple=True,
        metavar=N_("ROW,COL=VALUE"),
        help=N_("Overrule a cell."),
    ),
    click.option(
        "--tile",
        "tiles",
        type=arguments.setting,
        multiple=True,
        metavar=N_("ROW,COL=VALUE"),
        help=N_("Overrule every cell that looks like this one."),
    ),
    click.option("--size", type=arguments.size, metavar=N_("ROWSxCOLS"), help=N_("Overrule the grid's size.")),
    click.option("--corners", type=arguments.corners, metavar="X,Y,X,Y,X,Y,X,Y", help=N_("Say where the grid is.")),
    click.option("--accept", is_flag=True, help=N_("Take the best guess for every doubt that is left.")),
    click.option("--ask", is_flag=True, help=N_("Show each doubtful tile, and take one key for it.")),
    click.option(
        "--legend",
        type=Path,
        metavar=N_("FILE"),
        help=N_("The tiles that were taught; a confirmed board adds its own."),
    ),
    click.option("--debug", type=Path, metavar=N_("DIR"), help=N_("Write a numbered picture of each stage.")),
    click.option(
        "--jobs", type=WholeNumber(1), metavar="N", help=N_("Workers for a batch; one for each core by default.")
    ),
    click.option(
        "--timeout",
        type=values.seconds,
        default=DEFAULT_TIMEOUT,
        metavar=N_("SECONDS"),
        help=N_("The solver's time for each board."),
    ),
    common_options,
)
known_option = click.option(
    "--known",
    multiple=True,
    metavar=N_("FILE"),
    help=N_("The puzzles that the pictures are expected to show: a book, a text or a link."),
)
drawing_options = _with(
    click.option(
        "-o",
        "--output",
        metavar=N_("PATH"),
        help=N_("The file or folder for the picture; beside the input by default."),
    ),
    click.option("--no-image", is_flag=True, help=N_("Write no picture.")),
    click.option(
        "--style", type=click.Choice(STYLES), default="glow", help=N_("Plain is for copying and black-and-white print.")
    ),
    click.option("--crop", is_flag=True, help=N_("Write just the board, flat and upright.")),
)


def _run(command: Command[Answer], **given: Any) -> int:
    known = gather(given["known"], clipboard=False, with_texts=True)
    files = replace(_files(given), known=known)
    options, notes = knowing(_options(given, files), known, command.language)
    for note in notes:
        console.warn(f"{note}.")
    retry = Retry(command.name, options, _other_words())
    printer = Printer(given["as_json"], retry)
    return run_command(files, command, options, printer, given["jobs"])


def _files(given: dict[str, Any]) -> Files:
    return Files(
        given["inputs"],
        given["clipboard"],
        given.get("output"),
        given.get("no_image", True),
        given["debug"],
        csv=given.get("csv"),
        legend=given["legend"] and LegendFile.open(given["legend"]),
        is_asking=given["ask"],
    )


def _options(given: dict[str, Any], files: Files) -> Options:
    return Options(
        ocr=given["ocr"],
        timeout=given["timeout"],
        board=given["board"],
        settings=dict(given["settings"]),
        size=given["size"],
        corners=given["corners"],
        accept=given["accept"],
        tiles=dict(given["tiles"]),
        legend=files.legend.legend if files.legend else None,
    )


def _other_words() -> list[str]:
    """The options that were typed, but for those that settle a doubt."""
    context = click.get_current_context()
    words = list[str]()
    for option in context.command.params:
        name = option.name or ""
        was_typed = (
            name in context.params and context.get_parameter_source(name) == click.core.ParameterSource.COMMANDLINE
        )
        if isinstance(option, click.Option) and was_typed and name not in ABOUT_THE_DOUBT + OF_THE_BATCH:
            for value in context.params[name] if option.multiple else [context.params[name]]:
                words += [option.opts[0]] if option.is_flag else [option.opts[0], str(value)]
    return words


@click.group(
    cls=Group,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    help=N_(
        "Solve Akari (Light Up) puzzles from photos, screenshots and PDFs.\n\nThe rules: put lamps in open "
        "cells so that every open cell is lit, no lamp shines on another, and each numbered block touches "
        "that many lamps. Light runs along rows and columns until a block.\n\nAn INPUT is a picture, a PDF, a "
        "folder of them, a text file, - for standard input, a puzz.link URL or a Tatham game ID. Start with: "
        "akari solve photo.jpg"
    ),
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help=N_("Show the version and exit."),
)
@common_options
def akari(lang: str) -> None:
    pass


@akari.command(help=N_("Solve every board, and draw the lamps on the picture."))
@drawing_options
@click.option("--difficulty", is_flag=True, help=N_("Also grade each puzzle."))
@known_option
@reading_options
def solve(difficulty: bool, style: str, crop: bool, lang: str, **given: Any) -> int:
    return _run(Solve(lang, difficulty, style=style, crop=crop), **given)


@akari.command(help=N_("Print the puzzle, without giving anything away."))
@click.option(
    "--format", "text_format", type=click.Choice(list(WRITERS)), default="text", help=N_("The form to print.")
)
@click.option("--marks", is_flag=True, help=N_("Keep the player's lamps and crosses."))
@click.option("--no-image", is_flag=True, hidden=True)
@known_option
@reading_options
def read(text_format: str, marks: bool, lang: str, **given: Any) -> int:
    return _run(Read(lang, text_format, marks, needs_every_cell=True), **given | {"no_image": True})


@akari.command(help=N_("Give the easiest next step, and its reason."))
@click.option("--steps", type=WholeNumber(1, 10**6), metavar="N", help=N_("Give this many steps."))
@click.option(
    "--all",
    "to_the_end",
    is_flag=True,
    help=N_("Give every step; -o walk.gif animates them, and -o walk.pdf prints them."),
)
@click.option("--next-lamp", is_flag=True, help=N_("Give just the steps to one more lamp."))
@click.option("--crux", is_flag=True, help=N_("Give the next step that is not routine, and those that it rests on."))
@click.option(
    "--depth", type=click.Choice(DEPTHS), default="move", help=N_("Where to look; also the idea; also the move.")
)
@drawing_options
@known_option
@reading_options
def hint(
    steps: int | None,
    to_the_end: bool,
    next_lamp: bool,
    crux: bool,
    depth: str,
    style: str,
    crop: bool,
    lang: str,
    **given: Any,
) -> int:
    from akari_lens.commands.hint import Hint

    if sum(map(bool, (steps, to_the_end, next_lamp, crux))) > 1:
        raise UsageError(_("--steps, --all, --next-lamp and --crux contradict each other; give one"))
    return _run(Hint(lang, None if to_the_end else steps or 1, depth, next_lamp, crux, style=style, crop=crop), **given)


@akari.command(help=N_("Say which of your marks are wrong, without the answer."))
@drawing_options
@click.option("--csv", type=Path, metavar=N_("FILE"), help=N_("Also write the table, for a spreadsheet."))
@known_option
@reading_options
def check(style: str, crop: bool, lang: str, **given: Any) -> int:
    return _run(Check(lang, style=style, crop=crop), **given)


@akari.command(help=N_("Print every board as a clean sheet, and then an answer key."))
@click.option("-o", "--output", metavar=N_("FILE.pdf"), help=N_("The book."))
@click.option("--key", type=Path, metavar=N_("FILE.pdf"), help=N_("Write the key here, and leave it out of the book."))
@click.option("--title", metavar=N_("TEXT"), help=N_("The title; the book's file name by default."))
@click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False), default="a4", help=N_("A4 by default."))
@reading_options
def book(key: Path | None, title: str | None, paper: str, lang: str, **given: Any) -> int:
    from akari_lens.terminal.book import make_book

    if not given["output"]:
        raise UsageError(_("a book is a PDF; name it with -o, as in -o club.pdf"))
    wanted = Book(Path(given["output"]), key, title, paper)
    command = Solve(lang, with_difficulty=True, with_mends=given["as_json"], needs_every_cell=True)
    files = _files(given)
    options = _options(given, files)
    # A doubt is settled with `read`, since this command on one board would replace the book.
    printer = Printer(
        given["as_json"], Retry("read", options, ["--legend", str(files.legend.path)] if files.legend else [])
    )
    return make_book(wanted, files, command, options, printer, given["jobs"])


@akari.command(help=N_("Make puzzles to practise on, each with one solution."))
@click.option(
    "--size", type=arguments.size, default="7x7", metavar=N_("ROWSxCOLS"), help=N_("Up to 25x25; 7x7 by default.")
)
@click.option("--difficulty", type=click.Choice(GRADES), default="easy", help=N_("Easy by default."))
@click.option(
    "--symmetry", type=click.Choice(SYMMETRIES), default="half", help=N_("Of the blocks; a half turn by default.")
)
@click.option("--count", type=WholeNumber(1), default=1, metavar="N", help=N_("How many puzzles to make."))
@click.option("--seed", type=values.whole_number, metavar="N", help=N_("The same seed gives the same puzzles."))
@click.option(
    "--format", "text_format", type=click.Choice(list(WRITERS)), default="text", help=N_("The form to print.")
)
@common_options
def new(
    size: tuple[int, int], difficulty: str, symmetry: str, count: int, seed: int | None, text_format: str, lang: str
) -> int:
    from akari_lens.terminal.practice import print_new_puzzles

    print_new_puzzles(size, difficulty, symmetry, count, seed, text_format)
    return 0


@akari.command(help=N_("Serve the web page from this computer."))
@click.option(
    "--port", type=WholeNumber(0, 65535), default=8000, metavar="N", help=N_("The port; 8000 by default, 0 for any.")
)
@click.option("--lan", is_flag=True, help=N_("Let phones on your network in, by a secret link."))
@common_options
def serve(port: int, lan: bool, lang: str) -> int:
    from akari_lens.web.server import serve as run_server

    with naming_flags(False):  # the page has none
        run_server(port, lan, console.write, console.warn)
    return 0


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads are slow to start, and our matrices are tiny
    os.environ.setdefault("NUMPY_MADVISE_HUGEPAGE", "0")  # a virtual machine may take 80 ms to find such pages
    console.take_over_streams()
    warnings.filterwarnings("ignore", module=r"PIL\.")  # about details that no user can mend
    exit_code = run()
    gc.freeze()  # so that the interpreter does not comb through them all as it ends
    sys.exit(exit_code)


def run() -> int:
    language = _language()
    tell_click(language)
    with speaking(language), naming_flags():
        return _reporting_errors()


def _reporting_errors() -> int:
    """The one place where errors are reported."""
    try:
        with akari.make_context("akari", with_home(sys.argv[1:])) as context:
            return int(akari.invoke(context))
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        shown = io.StringIO()
        error.show(shown)
        console.write("\n".join(map(console.safe, shown.getvalue().rstrip().split("\n"))), sys.stderr)
        return error.exit_code
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as error:
        failure = explained(error)
        console.warn(f"{failure}.")
        return failure.exit_code


if __name__ == "__main__":
    main()
