"""The file in which the command and the Python calls keep a legend."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from akari_lens.commands.answer import Answer
from akari_lens.languages import N_, _
from vision.errors import UnreadableError
from vision.files import atomic
from vision.legend import App, Legend

MOST_BYTES = 1 << 27  # so that a film named by mistake is refused, and not loaded


@dataclass
class LegendFile:
    path: Path
    legend: Legend

    @classmethod
    def open(cls, path: Path) -> "LegendFile":
        """A file that is not there yet is an empty legend."""
        return cls(path, _read(path))

    def warnings(self, may_teach: bool) -> list[str]:
        """Says if the file is not there and will not be made, since its name may be misspelt."""
        note = _("there is no legend {path} yet, so no taught tiles are used; check its name").format(path=self.path)
        return [] if may_teach or self.path.exists() else [note]

    def learn(self, confirmed: Sequence[Answer]) -> bool:
        """Add the tiles that these boards teach. Gives whether there were any."""
        taught = dict[str, App]()
        for app in filter(None, (answer.found.taught for answer in confirmed)):
            earlier = taught.setdefault(app.key, app)
            taught[app.key] = replace(app, tiles=tuple(dict.fromkeys(app.tiles + earlier.tiles)))
        if not taught:
            return False
        legend = _read(self.path)  # afresh, since another run may have added to it, or put something else there
        for app in taught.values():
            legend = legend.with_app(app)
        target = Path(os.path.realpath(self.path))
        with atomic.writing(target, None, remedy=N_("name another file for the legend"), replaces=True) as output:
            output.file.write(legend.to_text().encode())
        self.legend = legend
        return True


def why_untaught(confirmed: Sequence[Answer], is_accepted: bool) -> list[str]:
    """Why some boards taught nothing. An uncertain one needs no word, as its questions follow."""
    photo = _("the legend learnt nothing, since only a screenshot teaches its tiles, and not a photo")
    several = _("the legend learnt nothing, since the board has several solutions; accept it if it is read rightly")
    faulty = _("the legend learnt nothing, since the board has no known solution")
    causes = {"solved": photo, "multiple": photo if is_accepted else several}
    untaught = [each.found for each in confirmed if each.found.lattice and not each.found.taught]
    return sorted({causes.get(found.status, faulty) for found in untaught if found.status != "uncertain"})


def _read(path: Path) -> Legend:
    try:
        if path.exists() and not path.is_file():
            raise UnreadableError(_("it is not an ordinary file; name another file, which is then made"))
        with path.open("rb") as file:
            return Legend.from_text(file.read(MOST_BYTES))
    except FileNotFoundError:
        return Legend()
    except OSError as error:
        raise UnreadableError(f"{path}: {UnreadableError.because(error)}") from None
    except UnreadableError as error:
        raise UnreadableError(f"{path}: {error}") from None
