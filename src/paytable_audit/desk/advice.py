"""A problem, less the flags and YAML that it advises for the command line: its cause, and the keys that settle it."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from paytable_audit.desk.draft import DeskError, Keys, keys_in
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Remark, Remedy
from paytable_audit.reader.selection import selector_of
from paytable_audit.sites.parts import PART_KEYS
from paytable_audit.sites.site_file import GAME_KEYS

_CAUSE = re.compile(r'(?:"[^"]*"|[^;]|;(?! ))*+')  # a quoted cell may hold a semicolon
_ALSO = ". The same goes for"
_TECHNICAL = re.compile(r"`|--\w|site file")
_ASIDE = re.compile(r" \([^()]*(?:--\w|stands below)[^()]*\)")
_CONFIRMING = re.compile(r"--([a-z]+) ([\w.-]+)")
_RIVAL = re.compile(r" here, and as (.+?) at ")
_IGNORING = re.compile(r"ignore: \[\{(.+?), reason: WHY")
_NOT_FACTS = ("file", "ignore", "typed", "multipliers", *PART_KEYS)


class Advice(NamedTuple):
    cause: str
    keys: dict[str, list[Any]]  # each with the values that the problem names for it
    selector: str


def cause_of(message: str) -> str:
    found = _CAUSE.match(message)
    return found[0] if found else message


def advice_of(problem: Remark) -> Advice:
    advice = _from_remedy(problem.remedy) if problem.remedy else _from_message(problem)
    cause = re.sub("`([^`]*)`", r"“\1”", advice.cause.removesuffix("."))
    return advice._replace(cause=cause + f"{_ALSO} other places" * (_ALSO in problem.message and _ALSO not in cause))


def _from_remedy(remedy: Remedy) -> Advice:
    keys = {key: [value] for key, value in keys_in(remedy.keys).items() if key != "ignore"}  # that is always offered
    suggested = " and ".join(f"“{values[0]}”" for values in keys.values())
    for key, value in _CONFIRMING.findall(remedy.cause):
        keys.get(key, []).insert(0, value)
    cause = _ASIDE.sub("", remedy.cause).replace(f"with {remedy.keys} ", f"with the answer {suggested} ")
    return Advice(cause, keys, remedy.selector)


def _from_message(problem: Remark) -> Advice:
    """A message reads "cause; advice", and quotes any keys in backticks."""
    cause = cause_of(problem.message)
    advice = _ASIDE.sub("", problem.message[len(cause) + 2 :].partition(_ALSO)[0])
    plain = [clause for clause in re.sub(r"`[^`]*`", "`", advice).split(", or ") if not _TECHNICAL.search(clause)]
    named = {key: value for code in re.findall(r"`([^`]+)`", advice) for key, value in _keys_quoted(code).items()}
    keys = {key: [value, *_RIVAL.findall(cause)] if value else [] for key, value in named.items()}
    if named.get("game") == "GAME":
        keys = {"game": []}  # the other examples suit only some one game
    selector = "" if keys else selector_of([Cell("", problem.location)])
    if ignoring := _IGNORING.search(advice):
        selector = ignoring[1]
    return Advice("; ".join(filter(None, (cause, ", or ".join(plain)))), keys, selector)


def _keys_quoted(code: str) -> Keys:
    with suppress(DeskError):
        keys = keys_in(code)
        entry = keys["games"][-1] if isinstance(keys.get("games"), list) else keys
        return {key: entry[key] for key in entry if key in GAME_KEYS and key not in _NOT_FACTS}
    return {}
