"""The names of a game's own bets or hands. Each file here is one game's, and lists the labels for each name."""

import re
import tomllib
from collections.abc import Collection
from functools import cache
from pathlib import Path

_WORD = re.compile(r"[^\W\d_]+|\d+")
_TELLING, _MOST = 4, 60


def _words(label: str) -> str:
    return " ".join(_WORD.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label).casefold()))


@cache
def _names(game: str) -> dict[str, str]:
    listed = tomllib.loads(Path(__file__).with_name(f"{game}.toml").read_text("utf-8"))
    return {_words(label).replace(" ", ""): name for name, labels in listed.items() for label in (name, *labels)}


def name_of(game: str, label: str) -> str | None:
    """The whole label must be known, less the type of a program's constant: "Four aces" is not "Four of a kind"."""
    words = re.sub(r"^(?:hand|bet)s? (?:types? |ranks? |names? )?(?=.)", "", _words(label))
    return _names(game).get(words.replace(" ", ""))


@cache
def _games() -> tuple[str, ...]:
    return tuple(path.stem for path in Path(__file__).parent.glob("*.toml"))


def is_name(label: str) -> bool:
    return any(name_of(game, label) for game in _games())


def games_named_by(labels: Collection[str]) -> set[str]:
    """The games whose own bets or hands these labels are. A few, such as "Red" and "High", could be anything."""
    if not _TELLING <= len(labels) <= _MOST:
        return set()
    return {game for game in _games() if all(name_of(game, label) for label in labels)}
