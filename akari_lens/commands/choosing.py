"""From the values of a command's options to what the driver takes."""

from akari_lens.asking.options import Values
from akari_lens.commands.answer import Answer, Command
from akari_lens.commands.check import Check
from akari_lens.commands.read import Read
from akari_lens.commands.solve import Solve
from akari_lens.languages import _
from vision.errors import UsageError
from vision.legend import Legend
from vision.options import Options


def command_of(name: str, values: Values) -> Command[Answer]:
    language = values["lang"]
    if name == "book":
        return Solve(language, with_difficulty=True, with_mends=values.get("as_json", False), needs_every_cell=True)
    if name == "read":
        return Read(language, values["format"], bool(values["marks"]), needs_every_cell=True)
    drawing = {"style": values["style"], "crop": bool(values["crop"])}
    if name == "solve":
        return Solve(language, bool(values["difficulty"]), **drawing)
    if name == "check":
        return Check(language, **drawing)

    from akari_lens.commands.hint import Hint  # the tutor is slow to import

    if sum(map(bool, (values["steps"] > 1, values["all"], values["next_lamp"], values["crux"]))) > 1:
        raise UsageError(_("the options steps, all, next_lamp and crux contradict each other; give one"))
    steps = None if values["all"] else values["steps"]
    return Hint(language, steps, values["depth"], bool(values["next_lamp"]), bool(values["crux"]), **drawing)


def options_of(values: Values, legend: Legend | None = None) -> Options:
    return Options(
        ocr=values["ocr"],
        timeout=values["timeout"],
        board=values["board"],
        settings=dict(values["set"]),
        tiles=dict(values["tile"]),
        size=values["size"],
        corners=values["corners"],
        accept=bool(values["accept"]),
        legend=legend,
    )
