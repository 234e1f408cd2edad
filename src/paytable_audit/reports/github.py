"""GitHub Actions workflow commands, which put each finding on the offending line."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from paytable_audit.model.display import count
from paytable_audit.model.finding import Gravity, Severity
from paytable_audit.model.place import Location
from paytable_audit.model.result import Run, SiteResult
from paytable_audit.reports.annotations import Annotation, annotations, relative, text_position
from paytable_audit.reports.verdicts import qualified, run_caveats, run_sentence
from paytable_audit.reports.wording import printable

_COMMANDS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.NOTE: "notice"}
_KEPT = 10  # of each level in a step; the runner only logs the rest


class Command(NamedTuple):
    level: Severity
    gravity: Gravity
    line: str


def _data(text: str) -> str:
    return printable(text).replace("%", "%25")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")


def _command(level: Severity, gravity: Gravity, place: Location, title: str, message: str) -> Command:
    line, column = text_position(place)
    where = f"file={_property(relative(place.file))},line={line},col={column}"
    return Command(level, gravity, f"::{_COMMANDS[level]} {where},title={_property(title)}::{_data(message)}\n")


def _annotation(note: Annotation) -> Command:
    if note.waived:
        message = f"{note.message} Waived: {note.waived}"
        return _command(Severity.NOTE, note.gravity, note.location, f"{note.rule} (waived)", message)
    return _command(note.severity, note.gravity, note.location, note.rule, note.message)


def part(site: SiteResult) -> list[Command]:
    return [_annotation(note) for note in annotations(site)]


def whole(parts: Iterable[list[Command]], run: Run) -> Iterator[str]:
    commands = [command for own in parts for command in own]
    slight = Gravity(False, Severity.NOTE)
    commands += [
        _command(Severity.WARNING, slight, idle.location, "idle waiver", idle.message) for idle in run.idle_waivers
    ]
    commands.sort(key=lambda command: command.gravity, reverse=True)
    for level, name in _COMMANDS.items():
        lines = [command.line for command in commands if command.level is level]
        if len(lines) > _KEPT:  # the last place goes to saying so
            rest = count(len(lines) - _KEPT + 1, f"more {name}")
            message = f"GitHub keeps {_KEPT} {name}s for a step, so these are the worst. The log holds {rest}."
            lines.insert(_KEPT - 1, f"::{name} title=paytable-audit::{message}\n")
        yield from lines
    yield f"paytable-audit: {qualified(run.verdict, run_caveats(run))}. {run_sentence(run)}\n"
