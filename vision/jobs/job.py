"""One input's whole journey: read it, answer the question, write the picture."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from solver import BoardError, solve
from solver.board import Board, BoardTooLargeError
from vision import limits
from vision.errors import AkariError, TooLargeError, UnreadableError, UsageError, is_out_of_memory
from vision.found import Found
from vision.jobs.inputs import Input
from vision.jobs.outputs import Destination
from vision.options import Options, Question

if TYPE_CHECKING:
    from vision.answer import Answer


@dataclass(frozen=True)
class Job:
    input: Input
    question: Question
    options: Options
    destination: Destination | None = None
    debug: Path | None = None


@dataclass
class Outcome:
    """Filled in as the job goes, so that what was read survives a later error."""

    input: str
    output: Path | None = None
    error: AkariError | None = None
    answers: list["Answer"] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    page_count: int = 1

    @property
    def exit_code(self) -> int:
        return max([self.error.exit_code if self.error else 0, *(given.exit_code for given in self.answers)])

    def to_json(self) -> dict[str, Any]:
        return {
            "input": self.input,
            "output": self.output and str(self.output),
            "error": self.error and {"code": self.error.code, "message": self.sentence(str(self.error))},
            "warnings": list(map(self.sentence, self.warnings)),
            "boards": [given.to_json() for given in self.answers],
        }

    def sentence(self, message: str) -> str:
        return f"{self.name}: {message}."

    @property
    def name(self) -> str:
        if self.input == "-":
            return "standard input"
        return self.input if len(self.input) < 300 else f"{self.input[:60]}..."


def run(job: Job) -> Outcome:
    """Never raises: one bad input must not stop the rest."""
    outcome = Outcome(job.input.label)
    try:
        if isinstance(job.input.content, AkariError):
            raise job.input.content
        if job.input.is_earlier_answer:
            outcome.warnings.append("skipped, because it is an answer from an earlier run")
        elif job.input.format:
            _run_picture(job, job.input.content, outcome)
        else:
            _run_text(job, outcome)
    except Exception as error:
        outcome.error = explained(error)
    return outcome


def _run_picture(job: Job, source: Path | bytes, outcome: Outcome) -> None:
    from vision.files.load import open_document

    with open_document(source) as document:
        limits.check_pages(document.page_count, job.options.most_pages)
        with document.decoding_first_page():
            # Importing OpenCV takes about as long as decoding a photo on the other core.
            from vision.jobs.pictures import run_pages

        run_pages(job, source, document, outcome)


def _run_text(job: Job, outcome: Outcome) -> None:
    from solver.formats import parse_boards
    from vision.answer import answer

    if job.options.size or job.options.corners:
        raise UsageError("--size and --corners are for pictures; leave them out")
    boards = parse_boards(job.input.text())
    number = job.options.pick(len(boards))
    for index, board in enumerate(boards, 1):
        if number in (None, index):
            found = typed(board.changed(job.options.settings_for(board.height, board.width)), job.options.timeout)
            outcome.answers.append(answer(replace(found, number=index), job.question))
    if job.destination:
        from vision.jobs.writing import write_typed

        write_typed(job.destination, outcome)


def typed(board: Board, timeout: float) -> Found:
    """A board that was given rather than read, and so is trusted."""
    result = solve(board, timeout)
    return Found(board, result.status, result)


def explained(error: Exception) -> AkariError:
    """A fresh error, without the traceback that would keep a picture in memory."""
    if isinstance(error, AkariError):
        return type(error)(str(error))
    if isinstance(error, BoardError):
        return (TooLargeError if isinstance(error, BoardTooLargeError) else UnreadableError)(str(error))
    if is_out_of_memory(error):
        return TooLargeError.out_of_memory()
    cause = f"{type(error).__name__}: {' '.join(str(error).split())[:200]}"
    return AkariError(f"a fault in akari-lens stopped the work ({cause}); please report it, with this input")
