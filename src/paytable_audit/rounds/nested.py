"""A history in JSON or JSON Lines: find the rounds wherever they are nested, and flatten each."""

import io
import json
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from paytable_audit.loaders.decoding import too_deep
from paytable_audit.model import limits
from paytable_audit.model.place import Location, UnreadableError
from paytable_audit.model.result import Source
from paytable_audit.rounds.fields import MONEY, NESTED, Fields, roles_of
from paytable_audit.rounds.records import BATCH, Batch, Numbering, too_large

Record = dict[str, str]

_DECODER = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str, strict=False)
_GLANCE = 20  # the items of a list that are looked at, to tell whether it holds rounds
_OWN_TO_A_ROUND = frozenset({*MONEY, "id", "time", "result", "multiplier", "unsettled", "rolled"})


def json_batches(stream: io.TextIOWrapper, source: Source, fields: Fields) -> Iterator[Batch]:
    finder = RoundFinder(fields)
    is_lines = _is_lines(stream)
    if not is_lines and len(source.content) > limits.HISTORY_JSON_BYTES:
        limit = f"one JSON document may be at most {limits.HISTORY_JSON_BYTES // 10**6} MB (JSON Lines may be longer)"
        raise too_large(limit, source.file)
    try:
        if is_lines:
            yield from batched(Numbering(source.file), _lines(stream, source.file, finder))
        else:
            tree = _parsed(stream.read(), source.file, 1)
            yield from batched(
                Numbering(source.file, has_lines=False), enumerate(finder.rounds(tree) or finder.lone(tree), 1)
            )
    except RecursionError:
        raise too_deep(Location(source.file)) from None


def _is_lines(stream: io.TextIOWrapper) -> bool:
    first = list(islice(filter(str.strip, stream), 2))
    stream.seek(0)
    try:
        return len(first) == 2 and bool(_DECODER.decode(first[0]))
    except (ValueError, RecursionError):
        return False


def _parsed(text: str, file: str, line: int) -> Any:
    try:
        return _DECODER.decode(text)
    except json.JSONDecodeError as error:
        place = Location(file, line + text.count("\n", 0, min(error.pos, len(text.rstrip()))))
        raise UnreadableError("this is not valid JSON; correct it, or export the history again", place) from None


def _lines(stream: io.TextIOWrapper, file: str, finder: "RoundFinder") -> Iterator[tuple[int, Record]]:
    """A line is a round, or a page of them."""
    for number, line in enumerate(stream, 1):
        if line.strip():
            tree = _parsed(line, file, number)
            may_be_a_page = "[" in line
            yield from ((number, each) for each in (may_be_a_page and finder.rounds(tree)) or [flattened(tree)])


def batched(numbering: Numbering, numbered: Iterable[tuple[int, Record]]) -> Iterator[Batch]:
    numbered = iter(numbered)
    while pairs := list(islice(numbered, BATCH)):
        numbers, records = zip(*pairs, strict=True)
        names = dict.fromkeys(name for keys in dict.fromkeys(map(tuple, records)) for name in keys)
        if len(names) > limits.COLUMNS:
            raise too_large(f"a history may have at most {limits.COLUMNS:,} fields", numbering.file)
        yield Batch(numbering, numbers, {name: [record.get(name, "") for record in records] for name in names})


def flattened(node: Any, prefix: str = "") -> Record:
    """A list becomes text, as a CSV export would hold it."""
    record: Record = {}
    for key, value in node.items() if isinstance(node, dict) else ():
        if isinstance(value, str):
            record[prefix + key] = value
        elif isinstance(value, dict):
            record |= flattened(value, prefix + key + NESTED)
        elif isinstance(value, list):
            record[prefix + key] = f"[{','.join('_' if isinstance(v, dict | list) else str(v) for v in value)}]"
        elif value is not None:
            record[prefix + key] = str(value)
    return record


class RoundFinder:
    def __init__(self, fields: Fields) -> None:
        self._fields = fields
        self._is_round = lru_cache(maxsize=1024)(fields.could_be_a_round)

    def lone(self, node: Any) -> list[Record]:
        record = flattened(node)
        return [record] if self._is_round(tuple(record)) else []

    def rounds(self, node: Any) -> list[Record]:
        """The items of the innermost lists that hold rounds. What stands around a list is said of all its rounds."""
        if isinstance(node, list):
            return self._among(node)
        if not isinstance(node, dict):
            return []
        children = [value for value in node.values() if isinstance(value, dict | list)]
        is_keyed_by_id = len(children) == len(node) > 1 and all(map(self.lone, children[:_GLANCE]))
        found = self._among(children) if is_keyed_by_id else [each for c in children for each in self.rounds(c)]
        if not found:
            return []
        around = {key: value for key, value in node.items() if isinstance(value, str | dict) and not self.rounds(value)}
        shared = {name: text for name, text in flattened(around).items() if self._is_shared(name)}
        return [record | {k: v for k, v in shared.items() if k not in record} for record in found] if shared else found

    def _among(self, items: list[Any]) -> list[Record]:
        if not any(isinstance(item, dict | list) for item in items[:_GLANCE]):
            return []
        if not any(map(self.rounds, items[:_GLANCE])) and any(map(self.lone, items)):
            return list(map(flattened, items))
        return [record for item in items for record in self.rounds(item) or self.lone(item)]

    def _is_shared(self, name: str) -> bool:
        roles = {self._fields.given_role(name)} - {None} or {role for role, _ in roles_of(name)}
        return bool(roles) and roles.isdisjoint(_OWN_TO_A_ROUND) and name.count(NESTED) < 2
