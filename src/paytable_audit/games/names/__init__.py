"""The names of a game's own bets or hands. Each file here is one game's, and lists the labels for each name."""

import re
import tomllib
from functools import cache
from pathlib import Path

_WORD = re.compile(r"[^\W\d_]+|\d+")


def _words(label: str) -> str:
    return " ".join(_WORD.findall(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label).casefold()))


@cache
def _names(game: str) -> dict[str, str]:
    listed = tomllib.loads(Path(__file__).with_name(f"{game}.toml").read_text("utf-8"))
    return {_words(label).replace(" ", ""): name for name, labels in listed.items() for label in (name, *labels)}


def name_of(game: str, label: str) -> str | None:
    """The whole label must be known: "Four aces" is not "Four of a kind"."""
    return _names(game).get(_words(label).replace(" ", ""))


@cache
def _games() -> tuple[str, ...]:
    return tuple(path.stem for path in Path(__file__).parent.glob("*.toml"))


def is_name(label: str) -> bool:
    return any(name_of(game, label) for game in _games())
