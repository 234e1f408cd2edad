"""A refusal is never a dead end. Its advice, a flag or a site file, is written here from its data."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath

from paytable_audit.games import AXES
from paytable_audit.games.axes import Axis
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Location, Remark, column_letters
from paytable_audit.model.question import WHOLE_FILE, Keys, Question, Trouble
from paytable_audit.reader.selection import Path

ANY_GAME: Keys = {"game": "GAME"}
_FLAGS = {"game": "game", "per": "per", "pays": "pays", "advertised_rtp": "rtp"}
_LONGEST_KEY = 60


class RefusedError(Exception):
    """Figures cannot be read until the user answers. The answers are site-file keys, the likeliest first."""

    def __init__(self, kind: Trouble, cause: str, *answers: Keys, at: Location | None = None) -> None:
        """`at` is the place of a statement that is in doubt. Its answer holds for the whole file."""
        super().__init__(cause)
        self.question, self.at = Question(kind, cause, answers), at

    def about(self, cells: Sequence[Cell], part: Keys | None, among_games: bool = False) -> Remark:
        """`part` selects the figures in their file. It is None for those that stand in a site file.

        `among_games` says that the file has tables of other games, which the answer must not reach.
        """
        location = self.at or cells[0].location
        figures = tuple(cell.location for cell in cells if cell.text)
        question = self.question._replace(figures=figures, part=WHOLE_FILE if self.at or part is None else part)
        if part is None:
            advice = _for_an_entry(question)
        else:
            is_narrowed = among_games and isinstance(self, ConflictError) and cells[0].location.file == location.file
            advised = question._replace(part=part) if is_narrowed else question
            advice = self._for_a_file(advised, PurePath(location.file).name)
        return Remark("; ".join(filter(None, (question.cause, advice))), location, question)

    def _for_a_file(self, question: Question, file: str) -> str:
        ways = []
        if question.answers:
            first, *others = question.answers
            if flags := self._flags(first):
                ways.append(f"pass {flags}" + " with the right value" * (question.kind is not Trouble.AMBIGUOUS))
            entries = [{"file": file}] * bool(question.part) + [{"file": file, **question.part, **first}]
            ways.append(f"save this beside the file as a site file: `games: {_flow(entries)}`")
            ways += [f"answer {self._flags(other) or f'`{_keys(other)}`'}" for other in others[:3]]
        if question.kind is Trouble.UNEXPLAINED and question.part:
            entry = {"file": file, "ignore": [{**question.part, "reason": "WHY"}]}
            ways.append(f"say why it is no payout table: `games: {_flow([entry])}`")
        return ", or ".join(ways)

    def _flags(self, keys: Keys) -> str:
        """Empty unless a flag can say all of them."""
        names = [key if key in AXES and AXES[key].flag else _FLAGS.get(key) for key in keys]
        if not all(names):
            return ""
        values = (json.dumps(value) if " " in str(value) else value for value in keys.values())
        return " ".join(f"--{name} {value}" for name, value in zip(names, values, strict=True))


class ConflictError(RefusedError):
    """What the file itself declares is in doubt. A flag ranks below that, and so cannot answer."""

    def _flags(self, keys: Keys) -> str:
        return ""


class FormError(RefusedError):
    """It is unclear how a list is written, and so how the lists beside it are."""


class DamageError(RefusedError):
    """No answer settles it. The cause says what to correct."""

    def __init__(self, cause: str) -> None:
        super().__init__(Trouble.DAMAGED, cause)


def unheaded(cause: str, name: str, kind: Trouble = Trouble.UNSTATED) -> RefusedError:
    return RefusedError(kind, cause, {"columns": {"HEADER": name}})


def unstated(*axes: Axis) -> RefusedError:
    """These are never deduced from the payouts."""
    cause = f"{' and '.join(axis.noun for axis in axes)} {'are' if axes[1:] else 'is'} stated nowhere"
    if all(axis.example for axis in axes):
        return RefusedError(Trouble.UNSTATED, cause, {axis.name: axis.example for axis in axes})
    return unheaded(cause, axes[0].name)


def unplaced(figures: Sequence[Cell]) -> RefusedError:
    shown = ", ".join(cell.text[:20] for cell in figures[:3]) + ", …" * bool(figures[3:])
    cause = f"these figures ({shown}) may be payouts, but nothing says which bets they price"
    return RefusedError(Trouble.UNEXPLAINED, cause, ANY_GAME)


def for_one_game(question: Question, game: str, file: str) -> str:
    """Advice on a claim or a fee that leaves the file's other games alone."""
    first, *others = question.answers
    site = {"games": [{"file": file}], "terms": {game: first}}
    ways = [f"answer `{_keys(other)}`" for other in others if "ignore" not in other]
    return ", or ".join([f"save this beside the file as a site file: `{_flow(site)}`", *ways])


def _for_an_entry(question: Question) -> str:
    return f"add `{_keys(question.answers[0])}` to this entry" if question.answers else ""


def _keys(keys: Keys) -> str:
    return _flow(keys)[1:-1]


def _flow(value: object) -> str:
    """As YAML, on one line."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_flow(key)}: {_flow(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_flow, value)) + "]"
    text = str(value)
    return text if re.fullmatch(r"[^\W_](?:[\w ./%-]*[\w%])?", text) else json.dumps(text, ensure_ascii=False)


def part_of(cells: Iterable[Cell], path: Path = ()) -> Keys:
    """The keys by which a site file would select these cells."""
    if path and max(map(len, path)) <= _LONGEST_KEY:
        return {"path": list(path)}
    places = [cell.location for cell in cells]
    if places[0].sheet is not None:
        return _range_of(places)
    if places[0].page or places[0].box:
        return _region_of(places)
    return {"lines": _span(lines)} if (lines := [place.line for place in places if place.line]) else WHOLE_FILE


def _range_of(places: Sequence[Location]) -> Keys:
    lines, columns = [p.line for p in places if p.line], [p.column for p in places if p.column]
    if not (lines and columns):
        return {"sheet": places[0].sheet}
    corners = f"{column_letters(min(columns))}{min(lines)}:{column_letters(max(columns))}{max(lines)}"
    return {"sheet": places[0].sheet, "range": corners}


def _span(numbers: Sequence[int]) -> str:
    return f"{min(numbers)}-{max(numbers)}" if len(set(numbers)) > 1 else str(numbers[0])


def _region_of(places: Sequence[Location]) -> Keys:
    pages, boxes = [p.page for p in places if p.page], [p.box for p in places if p.box]
    keys: dict[str, object] = {"pages": _span(pages)} if pages else {}
    if boxes and len(set(pages)) <= 1:
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        keys["region"] = [int(min(lefts)), int(min(tops)), int(max(rights)) + 1, int(max(bottoms)) + 1]
    return keys
