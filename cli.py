"""The `akari` command: options, calls and exit codes."""

try:
    import gc

    gc.set_threshold(200_000)  # importing makes many objects and no garbage

    import io
    import os
    import signal
    import sys
    import warnings
    from dataclasses import replace
    from pathlib import Path
    from typing import Any

    import click

    import akari_lens
    from akari_lens.asking import values
    from akari_lens.asking.options import FORMAT, LANGUAGE, Values
    from akari_lens.commands.choosing import command_of, options_of
    from akari_lens.known import knowing
    from akari_lens.languages import N_, _, naming_flags, speaking
    from akari_lens.notices import logs
    from akari_lens.notices.failures import explained
    from akari_lens.saving.destinations import Book
    from akari_lens.saving.legends import LegendFile
    from akari_lens.terminal import console
    from akari_lens.terminal.doubts import Retry
    from akari_lens.terminal.flags import flag_for, flags_of, stacked
    from akari_lens.terminal.gather import gather, with_home
    from akari_lens.terminal.printing import Printer
    from akari_lens.terminal.run import Files, run_command
    from akari_lens.terminal.usage import Group, WholeNumber, language_in, tell_click
    from vision.errors import UsageError
    from vision.options import Options
except KeyboardInterrupt:  # importing is most of a short run, so it is where Ctrl-C lands
    raise SystemExit(130) from None

INTERRUPTED = 130  # as a shell reports it
PIPE_CLOSED = 141  # as a shell reports it
# A retry command writes these itself,
ABOUT_THE_DOUBT = ("clipboard", "board", "set", "tile", "size", "corners", "accept", "ask")
OF_THE_BATCH = ("csv",)  # and leaves these out, as one board's table would take the place of the whole


def _be_verbose(_context: click.Context, _option: click.Parameter, is_verbose: bool) -> None:
    if is_verbose:
        logs.send_to(console.Log())


def _show_version(context: click.Context, _option: click.Parameter, is_wanted: bool) -> None:
    if is_wanted:
        console.write(_("akari, version {version}").format(version=akari_lens.__version__))
        context.exit()


def _language() -> str:
    return language_in(sys.argv[1:])


verbose_option = click.option(
    "-v",
    "--verbose",
    is_flag=True,
    expose_value=False,
    callback=_be_verbose,
    help=N_("Log each stage, and any traceback."),
)
common_options = stacked(flag_for("lang", replace(LANGUAGE, default=_language)), verbose_option)
output_options = stacked(
    click.option(
        "-o",
        "--output",
        metavar=N_("PATH"),
        help=N_("The file or folder for the picture; beside the input by default."),
    ),
    click.option("--no-image", is_flag=True, help=N_("Write no picture.")),
)
# Only a terminal has these. The others are in `asking/options.py`.
input_options = stacked(
    click.argument("inputs", nargs=-1, metavar=N_("INPUT...")),
    click.option("--clipboard", is_flag=True, help=N_("Read the picture on the clipboard.")),
    click.option("--json", "as_json", is_flag=True, help=N_("Print JSON Lines in place of text.")),
    click.option("--ask", is_flag=True, help=N_("Show each doubtful tile, and take one key for it.")),
    click.option(
        "--jobs", type=values.from_one, metavar="N", help=N_("Workers for a batch; one for each core by default.")
    ),
    common_options,
)


def _answer_inputs(name: str, given: Values) -> int:
    command = command_of(name, given)
    files, options = _reading(given)
    printer = Printer(given["as_json"], Retry(name, options, _other_words()))
    return run_command(files, command, options, printer, given["jobs"])


def _reading(given: Values) -> tuple[Files, Options]:
    legend = given["legend"] and LegendFile.open(given["legend"])
    files = Files(
        given["inputs"],
        given["clipboard"],
        given.get("output"),
        given.get("no_image", True),
        given["debug"],
        csv=given.get("csv"),
        known=gather(given["known"], clipboard=False, with_texts=True),
        legend=legend,
        is_asking=given["ask"],
    )
    options, notes = knowing(options_of(given, legend.legend if legend else None), files.known, given["lang"])
    for note in notes + (legend.warnings(files.may_teach(options)) if legend else []):
        console.warn(f"{note}.")
    return files, options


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
@output_options
@flags_of("solve")
@input_options
def solve(**given: Any) -> int:
    return _answer_inputs("solve", given)


@akari.command(help=N_("Print the puzzle, without giving anything away."))
@click.option("--no-image", is_flag=True, hidden=True)
@flags_of("read")
@input_options
def read(**given: Any) -> int:
    return _answer_inputs("read", given | {"no_image": True})


@akari.command(help=N_("Give the easiest next step, and its reason."))
@output_options
@flags_of("hint")
@input_options
def hint(**given: Any) -> int:
    return _answer_inputs("hint", given)


@akari.command(help=N_("Say which of your marks are wrong, without the answer."))
@output_options
@click.option("--csv", type=Path, metavar=N_("FILE"), help=N_("Also write the table, for a spreadsheet."))
@flags_of("check")
@input_options
def check(**given: Any) -> int:
    return _answer_inputs("check", given)


@akari.command(help=N_("Print every board as a clean sheet, and then an answer key."))
@click.option("-o", "--output", metavar=N_("FILE.pdf"), help=N_("The book."))
@flags_of("book")
@input_options
def book(**given: Any) -> int:
    from akari_lens.terminal.book import make_book

    if not given["output"]:
        raise UsageError(_("a book is a PDF; name it with -o, as in -o club.pdf"))
    wanted = Book(Path(given["output"]), given["key"], given["title"], given["paper"])
    files, options = _reading(given)
    # A doubt is settled with `read`, since this command on one board would replace the book.
    retry = Retry("read", options, ["--legend", str(files.legend.path)] if files.legend else [])
    return make_book(wanted, files, command_of("book", given), options, Printer(given["as_json"], retry), given["jobs"])


@akari.command(help=N_("Make puzzles to practise on, each with one solution."))
@flags_of("new")
@flag_for("format", FORMAT)
@common_options
def new(**given: Any) -> int:
    from akari_lens.terminal.practice import print_new_puzzles

    print_new_puzzles(*(given[name] for name in ("size", "difficulty", "symmetry", "count", "seed", "format")))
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
