"""Runs one command over all its inputs."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from akari_lens.asking.inputs import Input, is_earlier_answer
from akari_lens.commands.answer import Answer, Command
from akari_lens.commands.check import Check
from akari_lens.commands.solve import Solve
from akari_lens.languages import _
from akari_lens.report import Report
from akari_lens.saving.destinations import FORMATS, check_apart
from akari_lens.saving.legends import LegendFile
from akari_lens.terminal import console, outputs
from akari_lens.terminal.batch import Job, run_all
from akari_lens.terminal.gather import gather
from akari_lens.terminal.printing import Printer
from akari_lens.terminal.tally import Tally
from vision.errors import UsageError
from vision.options import Options


@dataclass(frozen=True)
class Files:
    arguments: tuple[str, ...]
    clipboard: bool = False
    output: str | None = None
    no_image: bool = False
    debug: Path | None = None
    with_texts: bool = False  # of a folder, as well as its pictures
    csv: Path | None = None
    known: Sequence[Input] = ()
    legend: LegendFile | None = None
    is_asking: bool = False

    def may_teach(self, options: Options) -> bool:
        """Whether this run can add tiles to a legend."""
        return self.is_asking or options.is_confirmed


def run_command(files: Files, command: Command[Answer], options: Options, printer: Printer, workers: int | None) -> int:
    """Gives the exit code."""
    jobs = jobs_for(files, command, options)
    if files.csv:
        check_apart(files.csv, *files.known, *(job.given for job in jobs))
        if files.csv.suffix.lower() in FORMATS:  # or it could replace an answer, even one of this run
            raise UsageError(_("{path} is no name for a table; end it with .csv").format(path=files.csv))
    exit_code = 0
    tally = Tally()
    with closing(with_progress(jobs, workers)) as reports:
        for report in reports:
            printer.print(report, len(jobs) > 1)
            tally.add(report)
            exit_code = max(exit_code, report.exit_code)
    is_batch = len(jobs) > 1 or (isinstance(command, Check) and tally.boards.total() > 1)
    if is_batch and isinstance(command, Check | Solve) and not printer.as_json:
        console.write("\n".join(tally.lines(with_pictures=isinstance(command, Check))))
    if files.csv:
        tally.write_csv(files.csv)
    return exit_code


def with_progress(jobs: list[Job], workers: int | None) -> Generator[Report[Answer], None, None]:
    """The count of those done is out of the way while each is being printed. Close this to stop the workers."""
    progress = console.ProgressLine(0 if any(job.is_asking for job in jobs) else len(jobs))
    progress.show()
    try:
        with closing(run_all(jobs, workers, progress.show_pages)) as reports:
            for report in reports:
                progress.clear()
                yield report
                progress.done += 1
                progress.show()
    finally:
        progress.clear()


def jobs_for(files: Files, command: Command[Answer], options: Options) -> list[Job]:
    if not files.arguments and not files.clipboard:
        raise UsageError(_("there is no input; give a picture, PDF, folder, text file or link, or use --clipboard"))
    if files.no_image and files.output is not None:
        raise UsageError(_("-o and --no-image contradict each other; give one"))
    inputs = gather(files.arguments, files.clipboard, files.with_texts, is_marking=isinstance(command, Check))
    if len(inputs) > 1 and options.is_corrected:
        raise UsageError(_("--set or --tile mends one board; give one input"))
    # A wildcard also matches the answers of an earlier run. One that is named alone is meant.
    skipped = {given for given in inputs if len(inputs) > 1 and is_earlier_answer(given)}
    wanted = [given for given in inputs if given not in skipped]
    destinations = {} if files.no_image else outputs.plan(wanted, command.tag, files.output)
    for destination in destinations.values():
        check_apart(destination.path, *files.known)
        check_apart(destination.path_for_pages, *files.known)
    return [
        Job(
            given,
            command,
            options,
            destinations.get(given),
            _debug_folder(files.debug, inputs, number),
            given in skipped,
            files.legend if files.may_teach(options) else None,
            files.is_asking,
        )
        for number, given in enumerate(inputs, 1)
    ]


def _debug_folder(folder: Path | None, inputs: list[Input], number: int) -> Path | None:
    return folder / f"{number}-{inputs[number - 1].name[:60]}" if folder and len(inputs) > 1 else folder
