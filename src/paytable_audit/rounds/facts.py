"""What one row says of its round, before any table is consulted."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from paytable_audit.games import GAMES
from paytable_audit.games.axes import MODE
from paytable_audit.reader.text.phrases import label_of
from paytable_audit.rounds.amounts import figure
from paytable_audit.rounds.fields import Field
from paytable_audit.rounds.words import is_blank, means

_FIGURES = ("multiplier", "target", "rolled")
_FLAGS = ("unsettled", "free")
_GRIDS = {axis.concept for game in GAMES.values() for axis in game.grid_axes}  # a list of tiles is no grid
_label = lru_cache(maxsize=1024)(label_of)


class RoundFacts(NamedTuple):
    said: tuple[tuple[str, Any], ...]  # by role or concept: the game, settings, outcome, `won` and the flags
    has_stake: bool
    pays: bool | None  # None where the payout is blank


def facts_of(fields: Sequence[Field], texts: Sequence[str], mark: str | None) -> tuple[tuple[str, Any], ...]:
    """The surest field that has a value speaks for its role. A list stands for its length, unless a count is given."""
    said: dict[str, Any] = {}
    lists: dict[str, list[str]] = {}
    for field, text in zip(fields, texts, strict=True):
        if is_blank(text):
            continue
        if field.is_list:
            lists.setdefault(field.role, _items(text, field.role))
        else:
            role, value = _fact(field.role, text.strip(), mark)
            if value is not None:
                said.setdefault(role, value)
    if lists:
        counts = {role: len(items) for role, items in lists.items() if role not in _GRIDS}
        for game in GAMES.values():
            own = game.counts_in_round(lists)
            if all(said.get(concept, number) == number for concept, number in own.items()):
                counts |= own
        said = counts | said
    _settle_roll(said)
    return tuple(said.items())


def _items(text: str, role: str) -> list[str]:
    items = re.findall(r"-?\w+" if role == "path" and "," in text else r"\w+", text.lower())
    if role == "path":
        return list(items[0]) if len(items) == 1 else items
    return [item.lstrip("0") for item in items]


def _fact(role: str, text: str, mark: str | None) -> tuple[str, Any]:
    if role in ("game", "condition"):
        return role, text
    if role == MODE:
        return role, _label(text)
    if role in _FLAGS:
        return role, means(text, "yes") or None
    if role == "lost":
        return "won", not means(text, "yes")
    if role == "result":
        return _result(text)
    value = figure(text, mark)
    if role in _FIGURES or value is None:
        return role, value
    return role, int(value) if value == int(value) else None


@lru_cache(maxsize=1024)
def _result(text: str) -> tuple[str, Any]:
    if means(text, "unsettled"):
        return "unsettled", True
    if means(text, "won") or means(text, "yes"):
        return "won", True
    if means(text, "lost") or means(text, "no"):
        return "won", False
    return "rolled", figure(text, ".")  # a field that several games share may hold a number too


def _settle_roll(said: dict[str, Any]) -> None:
    """A multiplier that was rolled beats a target or does not. With "over" or "under", the target is no multiplier."""
    rolled: Decimal | None = said.pop("rolled", None)
    if said.pop("condition", None):
        said.pop("target", None)
    elif rolled is not None and "target" in said:
        if rolled != said["target"]:  # games differ on a tie
            said.setdefault("won", rolled > said["target"])
    elif rolled is not None and rolled != int(rolled):  # a whole number might as well be a slot
        said.setdefault("multiplier", rolled)
