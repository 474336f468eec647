"""The `akari` command: options, calls and exit codes."""

try:
    import gc
    import io
    import signal
    import sys
    import warnings
    from collections.abc import Callable
    from pathlib import Path
    from typing import Any

    import click

    from akari_lens import arguments, logs
    from akari_lens.commands.answer import Answer, Command
    from akari_lens.commands.check import Check
    from akari_lens.commands.hint import Hint
    from akari_lens.commands.read import Read
    from akari_lens.commands.solve import Solve
    from akari_lens.failures import explained
    from akari_lens.languages import LANGUAGES
    from akari_lens.terminal import console
    from akari_lens.terminal.doubts import Retry
    from akari_lens.terminal.practice import print_new_puzzles
    from akari_lens.terminal.printing import Printer
    from akari_lens.terminal.run import Files, run_command
    from solver.formats import WRITERS
    from solver.making import HARDEST_RULES
    from solver.search import DEFAULT_TIMEOUT
    from solver.tutor.hints import DEPTHS
    from vision.errors import UsageError
    from vision.options import READERS, Options
except KeyboardInterrupt:  # importing is most of a short run, so it is where Ctrl-C lands
    raise SystemExit(130) from None

INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports these
ABOUT_THE_DOUBT = ("clipboard", "board", "settings", "size", "corners")  # a retry command writes these itself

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


verbose_option = click.option(
    "-v", "--verbose", is_flag=True, expose_value=False, callback=_be_verbose, help="Log each stage, and any traceback."
)
reading_options = _with(
    click.argument("inputs", nargs=-1, metavar="INPUT..."),
    click.option("--clipboard", is_flag=True, help="Read the picture on the clipboard."),
    click.option("--json", "as_json", is_flag=True, help="Print JSON Lines in place of text."),
    click.option("--ocr", type=click.Choice(READERS), default="auto", help="Who reads the digits."),
    click.option(
        "--board", type=click.IntRange(1), metavar="N", help="Take only this board, counted in reading order."
    ),
    click.option(
        "--set", "settings", type=arguments.setting, multiple=True, metavar="ROW,COL=VALUE", help="Overrule a cell."
    ),
    click.option("--size", type=arguments.size, metavar="ROWSxCOLS", help="Overrule the grid's size."),
    click.option("--corners", type=arguments.corners, metavar="X,Y,X,Y,X,Y,X,Y", help="Say where the grid is."),
    click.option("--debug", type=Path, metavar="DIR", help="Write a numbered picture of each stage."),
    click.option(
        "--jobs", type=click.IntRange(1), metavar="N", help="Workers for a batch; one for each core by default."
    ),
    click.option(
        "--timeout",
        type=arguments.seconds,
        default=DEFAULT_TIMEOUT,
        metavar="SECONDS",
        help="The solver's time for each board.",
    ),
    verbose_option,
)
drawing_options = _with(
    click.option(
        "-o", "--output", metavar="PATH", help="The file or folder for the picture; beside the input by default."
    ),
    click.option("--no-image", is_flag=True, help="Write no picture."),
    click.option("--lang", type=click.Choice(LANGUAGES), default="en", help="The language of the explanations."),
)


def _run(command: Command[Answer], **given: Any) -> int:
    files = Files(given["inputs"], given["clipboard"], given.get("output"), given["no_image"], given["debug"])
    options = Options(
        given["ocr"], given["timeout"], given["board"], dict(given["settings"]), given["size"], given["corners"]
    )
    printer = Printer(given["as_json"], Retry(command.name, options, _other_words()))
    return run_command(files, command, options, printer, given["jobs"])


def _other_words() -> list[str]:
    """The options that were typed, but for those that settle a doubt."""
    context, words = click.get_current_context(), list[str]()
    for option in context.command.params:
        name = option.name or ""
        was_typed = (
            name in context.params and context.get_parameter_source(name) == click.core.ParameterSource.COMMANDLINE
        )
        if isinstance(option, click.Option) and was_typed and name not in ABOUT_THE_DOUBT:
            words += [option.opts[0]] if option.is_flag else [option.opts[0], str(context.params[name])]
    return words


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="akari-lens")
@verbose_option
def akari() -> None:
    """Solve Akari (Light Up) puzzles from photos, screenshots and PDFs.

    The rules: put lamps in open cells so that every open cell is lit, no lamp shines on another, and each numbered
    block touches that many lamps. Light runs along rows and columns until a block.

    An INPUT is a picture, a PDF, a folder of them, a text file, - for standard input, a puzz.link URL or a Tatham
    game ID. Start with: akari solve photo.jpg
    """


@akari.command()
@drawing_options
@click.option("--difficulty", is_flag=True, help="Also grade each puzzle.")
@reading_options
def solve(difficulty: bool, lang: str, **given: Any) -> int:
    """Solve every board, and draw the lamps on the picture."""
    return _run(Solve(lang, difficulty), **given)


@akari.command()
@click.option("--format", "text_format", type=click.Choice(list(WRITERS)), default="text", help="The form to print.")
@click.option("--marks", is_flag=True, help="Keep the player's lamps and crosses.")
@click.option("--no-image", is_flag=True, hidden=True)
@reading_options
def read(text_format: str, marks: bool, **given: Any) -> int:
    """Print the puzzle, without giving anything away."""
    return _run(Read("en", text_format, marks), **given | {"no_image": True})


@akari.command()
@click.option("--steps", type=click.IntRange(1, 10**6), metavar="N", help="Give this many steps.")
@click.option("--all", "to_the_end", is_flag=True, help="Give every step; with -o walk.gif, animate them.")
@click.option("--next-lamp", is_flag=True, help="Give just the steps to one more lamp.")
@click.option("--depth", type=click.Choice(DEPTHS), default="move", help="Where to look; also the idea; also the move.")
@drawing_options
@reading_options
def hint(steps: int | None, to_the_end: bool, next_lamp: bool, depth: str, lang: str, **given: Any) -> int:
    """Give the easiest next step, and its reason."""
    if sum(map(bool, (steps, to_the_end, next_lamp))) > 1:
        raise UsageError("--steps, --all and --next-lamp contradict each other; give one")
    return _run(Hint(lang, None if to_the_end else steps or 1, depth, next_lamp), **given)


@akari.command()
@drawing_options
@reading_options
def check(lang: str, **given: Any) -> int:
    """Say which of your marks are wrong, without the answer."""
    return _run(Check(lang), **given)


@akari.command()
@click.option("--size", type=arguments.size, default="7x7", metavar="ROWSxCOLS", help="Up to 25x25; 7x7 by default.")
@click.option("--difficulty", type=click.Choice(list(HARDEST_RULES)), default="easy", help="Easy by default.")
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many puzzles to make.")
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same puzzles.")
@click.option("--format", "text_format", type=click.Choice(list(WRITERS)), default="text", help="The form to print.")
@verbose_option
def new(size: tuple[int, int], difficulty: str, count: int, seed: int | None, text_format: str) -> int:
    """Make puzzles to practise on, each with one solution."""
    print_new_puzzles(size, difficulty, count, seed, text_format)
    return 0


@akari.command()
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="The port; 8000 by default, 0 for any."
)
@click.option("--lan", is_flag=True, help="Let phones on your network in, by a secret link.")
@verbose_option
def serve(port: int, lan: bool) -> int:
    """Serve the web page from this computer."""
    from akari_lens.web.server import serve as run_server

    run_server(port, lan, console.write, console.warn)
    return 0


def main() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    console.take_over_streams()
    warnings.filterwarnings("ignore", module=r"PIL\.")  # about details that no user can mend
    gc.set_threshold(50_000)  # importing makes many objects and no garbage
    exit_code = run()
    gc.freeze()  # so that the interpreter does not comb through them all as it ends
    sys.exit(exit_code)


def run() -> int:
    """The one place where errors are reported."""
    try:
        with akari.make_context("akari", sys.argv[1:]) as context:
            return int(akari.invoke(context))
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show(shown := io.StringIO())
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
