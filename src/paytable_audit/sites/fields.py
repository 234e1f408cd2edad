"""Strict access to the nodes of a YAML file whose shape we define."""

import datetime
import json
import os
import re
from collections.abc import Collection
from difflib import get_close_matches
from pathlib import PurePath

from paytable_audit.games import GAMES
from paytable_audit.model.display import quoted
from paytable_audit.model.document import Cell, Mapping, Node, Series
from paytable_audit.model.place import Remark, UnreadableError
from paytable_audit.model.table import Claim
from paytable_audit.reader.text.claims import parse_claim
from paytable_audit.reader.text.numbers import DECIMAL_MARKS

VERSION = 1
BET_KEYS = tuple(dict.fromkeys(key for game in GAMES.values() for key in game.keys))


def unknown(what: str, cell: Cell, known: Collection[str]) -> UnreadableError:
    nearest = get_close_matches(cell.text.lower(), list(known), n=1, cutoff=0.5)
    remedy = f"did you mean `{nearest[0]}`?" if nearest else f"use one of {', '.join(known)}"
    return UnreadableError(f"unknown {what} {quoted(cell.text)}; {remedy}", cell.location)


def pairs_of(node: Node, name: str) -> list[tuple[Cell, Node]]:
    if isinstance(node, Cell) and not node.text:
        return []
    if not isinstance(node, Mapping):
        raise UnreadableError(f"{name} must be a mapping; write it as `key: value` lines", node.location)
    return node.pairs


def fields_of(node: Node, name: str, known: Collection[str], problems: list[Remark] | None = None) -> dict[str, Node]:
    """A mapping's values by key. Unknown and repeated keys go to `problems`, or without it are raised."""
    fields: dict[str, Node] = {}
    for key, value in pairs_of(node, name):
        if key.text in known and key.text not in fields:
            fields[key.text] = value
            continue
        repeated = UnreadableError(f"the key `{key.text}` is repeated; keep one", key.location)
        error = repeated if key.text in fields else unknown("key", key, known)
        if problems is None:
            raise error
        problems.append(error.problem)
    return fields


def items_in(node: Node, name: str) -> list[Node]:
    if isinstance(node, Cell) and not node.text:
        return []
    if not isinstance(node, Series):
        raise UnreadableError(f"{name} must be a list; write it as `[a, b]` or as `- ` lines", node.location)
    return node.items


def one_or_more(node: Node) -> list[Node]:
    """The items of a list, or the one value that stands in its place."""
    return node.items if isinstance(node, Series) else [node]


def flag_in(node: Node, name: str) -> bool:
    return choice_in(node, name, ("true", "false")) == "true"


def file_in(node: Node, name: str) -> str:
    """A path, which starts from the folder of the file that gives it."""
    cell = cell_in(node, name)
    return os.path.normpath(PurePath(cell.location.file).parent / cell.text.replace("\\", "/"))


def decimal_mark_in(fields: dict[str, Node]) -> str | None:
    if "decimal_mark" not in fields:
        return None
    return DECIMAL_MARKS[choice_in(fields["decimal_mark"], "decimal mark", DECIMAL_MARKS)]


def cell_in(node: Node, name: str) -> Cell:
    if not isinstance(node, Cell) or not node.text:
        raise UnreadableError(f"{name} must be one plain value; give it one", node.location)
    return node


def choice_in(node: Node, name: str, known: Collection[str]) -> str:
    cell = cell_in(node, name)
    if cell.text.lower() not in known:
        raise unknown(name, cell, known)
    return cell.text.lower()


def claim_in(node: Node, name: str, edge: bool = False) -> Claim:
    cell = cell_in(node, name)
    try:
        return parse_claim(cell.text, edge, cell.location)
    except ValueError as error:
        raise UnreadableError(str(error), cell.location) from None


def date_in(node: Node, name: str) -> datetime.date:
    cell = cell_in(node, name)
    try:
        return datetime.datetime.fromisoformat(cell.text).date()
    except ValueError:
        raise UnreadableError(f"{quoted(cell.text)} is not a date; write it like 2026-12-01", cell.location) from None


def check_version(fields: dict[str, Node]) -> None:
    if "version" in fields and cell_in(fields["version"], "`version`").text != str(VERSION):
        raise UnreadableError(
            f"this release reads format version {VERSION} only; upgrade paytable-audit", fields["version"].location
        )


def scalar(text: str) -> str:
    """Text as YAML that reads back as the same text, in a block or in brackets."""
    is_safe = re.fullmatch(r"[^\W_](?:[\w .%/+-]*[\w%])?", text) and text not in ("null", "true", "false")
    if is_safe:
        return text
    return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in json.dumps(text, ensure_ascii=False))
