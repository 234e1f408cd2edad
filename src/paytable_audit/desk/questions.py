"""Each problem as a question with its likely answers, and an answer as the keys of a site file."""

import os
from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import NamedTuple

from paytable_audit.desk.draft import DeskError, Draft, Keys, keys_in, parsed
from paytable_audit.desk.sources import png_address
from paytable_audit.games import AXES, GAMES
from paytable_audit.loaders.decoding import decode
from paytable_audit.loaders.excerpts import excerpt
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Location, Remark, UnreadableError
from paytable_audit.model.result import SiteResult
from paytable_audit.reader.selection import selector_of
from paytable_audit.reader.shapes.roles import NAMEABLE

CROPS = 30  # at a time; the rest follow as these are answered


class Field(NamedTuple):
    key: str
    label: str
    choices: tuple[tuple[str, str], ...] = ()  # the only answers, each with its wording
    likely: tuple[str, ...] = ()  # offered, and never chosen for the reviewer


class Question(NamedTuple):
    cause: str
    location: Location
    file: str = ""  # as the site file names it; empty where the desk can settle nothing
    selector: str = ""
    entry: int | None = None  # the one that already selects these figures
    fields: tuple[Field, ...] = ()
    crop: str = ""  # of a figure that may be typed


FIELDS = {
    field.key: field
    for field in (
        Field("game", "Which game is this?", tuple((name, game.title) for name, game in GAMES.items())),
        Field("advertised_rtp", "What return is advertised?", likely=("99%", "96-99%", "up to 99%")),
        *(
            Field(name, f"What is {axis.noun}?", likely=(str(axis.default),) if axis.default else ())
            for name, axis in AXES.items()
        ),
        Field("pays", "Do the figures include the stake?", (("for-1", "Yes (for 1)"), ("to-1", "No (to 1)"))),
        Field("per", "What stake are these the wins for?", likely=("1", "100")),
        Field("fee", "What share of each win is the fee?"),
        Field("max_multiplier", "What maximum multiplier is stated?"),
        Field(
            "half_boards", "Where does the half board start?", (("edge", "At the edge"), ("centre", "At the centre"))
        ),
        Field("starts_at", "What number does the first figure have?", (("0", "0"), ("1", "1"))),
        Field("decimal_mark", "Which mark comes before decimals?", (("point", "A point"), ("comma", "A comma"))),
        Field("axes", "What do the labels count, outermost first?"),
        Field("column", "Which column, by header or number?"),
        Field("holds", "What does that column hold?", tuple((name, name) for name in NAMEABLE)),
    )
}


def file_names(draft: Draft, site_file: str) -> dict[str, str]:
    """From each file as results name it, to its name in the site file."""
    folder = PurePath(site_file).parent
    return {os.path.normpath(folder / entry["file"].replace("\\", "/")): entry["file"] for entry in draft.entries}


def questions_of(site: SiteResult) -> list[Question]:
    try:
        own = site.sources[0]
        draft, read = Draft(decode(own.content, own.file)), parsed(own.file, own.content)
    except (IndexError, DeskError, UnreadableError):
        return [Question(problem.message, problem.location) for problem in site.problems]
    names = file_names(draft, site.file)
    references = read.references if read and len(read.references) == len(draft.entries) else []
    found = list(_doubts(site, names))
    asked = {question.location for question in found}
    for problem in site.problems:
        place = problem.location
        holding = (
            at
            for at, each in enumerate(references)
            if each.file == place.file and (part := each.hints.selection.chosen) and part.holds(place.cell)
        )
        if place.cell not in asked:
            found.append(_question(problem, names.get(place.file, ""), next(holding, None)))
    return found


def _doubts(site: SiteResult, names: Mapping[str, str]) -> Iterator[Question]:
    sources = {source.file: source for source in site.sources}
    unread = {place.cell for _, place in site.tally.unread_cells} | {each.location.cell for each in site.problems}
    cells = [cell for cell in dict.fromkeys(site.tally.doubted) if cell.location in unread]
    for cell in cells[:CROPS]:
        place = cell.location
        if crop := excerpt(sources[place.file], place):
            selector = selector_of([cell._replace(location=place._replace(sheet=None))])
            cause = (cell.doubt or "").rsplit("; ", 1)[0]  # less its remedy, for which the form stands
            yield Question(cause, place, names.get(place.file, ""), selector, crop=png_address(crop.png))


def _question(problem: Remark, file: str, entry: int | None) -> Question:
    if not file:
        return Question(problem.message, problem.location)
    if (remedy := problem.remedy) is None:
        return Question(problem.message, problem.location, file, selector_of([Cell("", problem.location)]))
    fields = tuple(field for key, example in keys_in(remedy.keys).items() for field in _fields(key, example))
    return Question(remedy.cause, problem.location, file, remedy.selector, entry, fields)


def _fields(key: str, example: Keys | list[str] | str) -> Iterator[Field]:
    if key == "columns" and isinstance(example, dict):
        yield FIELDS["column"]._replace(likely=tuple(header for header in example if header != "HEADER"))
        yield FIELDS["holds"]
    elif key != "ignore":  # every question offers that
        field = FIELDS.get(key, Field(key, f"What is `{key}`?"))
        likely = ", ".join(example) if isinstance(example, list) else str(example)
        yield field._replace(likely=tuple(dict.fromkeys((likely, *field.likely))))


def keys_from(form: Mapping[str, str]) -> Keys:
    """A form's answers are the fields named `key.…`."""
    keys: Keys = {name[4:]: value.strip() for name, value in form.items() if name.startswith("key.")}
    column, holds = keys.pop("column", ""), keys.pop("holds", "")
    if bool(column) != bool(holds):
        raise DeskError("name a column, and say what it holds")
    if column:
        keys["columns"] = {column: holds}
    if keys.get("axes"):
        keys["axes"] = keys["axes"].replace(",", " ").split()
    return keys


def part_from(form: Mapping[str, str]) -> Keys:
    """A question's own selector, or the fields named `part.…`."""
    part: Keys = {name[5:]: value.strip() for name, value in form.items() if name.startswith("part.") and value.strip()}
    if "region" in part:
        part |= keys_in(f"region: [{part['region'].strip('[]')}]")
    return part or keys_in(form.get("selector", ""))
