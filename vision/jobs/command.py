"""Runs one command over all its inputs."""

import os
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from vision.errors import UsageError
from vision.jobs import console, outputs
from vision.jobs.batch import run_all
from vision.jobs.inputs import Input, gather
from vision.jobs.job import Job
from vision.jobs.report import Style, report
from vision.options import Options, Question


@dataclass(frozen=True)
class Files:
    arguments: tuple[str, ...]
    clipboard: bool = False
    output: str | None = None
    no_image: bool = False
    debug: Path | None = None


def run_command(files: Files, question: Question, options: Options, style: Style, workers: int | None) -> int:
    """Gives the exit code."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads are slow to start, and our matrices are tiny
    jobs, exit_code = _jobs(files, question, options), 0
    console.show_progress(0, len(jobs))
    try:
        with closing(run_all(jobs, workers)) as outcomes:
            for done, (job, outcome) in enumerate(zip(jobs, outcomes, strict=True), 1):
                console.clear_progress(len(jobs))
                report(job, outcome, style, len(jobs) > 1)
                console.show_progress(done, len(jobs))
                exit_code = max(exit_code, outcome.exit_code)
    finally:
        console.clear_progress(len(jobs))
    return exit_code


def _jobs(files: Files, question: Question, options: Options) -> list[Job]:
    if not files.arguments and not files.clipboard:
        raise UsageError("there is no input; give a picture, PDF, folder, text file or link, or use --clipboard")
    if files.no_image and files.output is not None:
        raise UsageError("-o and --no-image contradict each other; give one")
    inputs = gather(files.arguments, files.clipboard)
    if len(inputs) > 1 and options.settings:
        raise UsageError("--set mends one board; give one input")
    destinations = [None] * len(inputs) if files.no_image else outputs.plan(inputs, question.command, files.output)
    return [
        Job(given, question, options, destination, _debug_folder(files.debug, inputs, number))
        for number, (given, destination) in enumerate(zip(inputs, destinations, strict=True), 1)
    ]


def _debug_folder(folder: Path | None, inputs: list[Input], number: int) -> Path | None:
    return folder / f"{number}-{inputs[number - 1].name[:60]}" if folder and len(inputs) > 1 else folder
