"""What tells one bet of a game from another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

MODE = "mode"
"""The concept of a setting that is named and not counted, such as a risk or a difficulty."""

CHOICE = "choice"
"""The concept of a label that names a whole bet."""

LAST = "all"
"""Stands for the rung at which a game ends."""

UNNAMED = "default"
"""The mode of a bet that has none."""

Labels = dict[str, list[Any]]
"""What a table's labels say of each of its figures, by concept. None marks a label that does not say."""


@dataclass(frozen=True)
class Form:
    """An axis in a reviewer's words, for a form that asks about it."""

    column: str = ""  # what a column of it holds
    question: str = ""
    usual: str = ""  # answers to offer, between spaces


@dataclass(frozen=True)
class Axis:
    """One part of a bet's key or of its table's grid. Flags, site files, schemas and the reader derive from these."""

    name: str
    words: tuple[str, ...]  # the concepts of the word files that state it, the surest first
    noun: str
    most: int | None = None  # None where it is named and not counted
    least: int = 1
    default: int | None = None
    example: str = ""  # for advice
    flag: bool = False  # whether `check` takes it as --name
    is_stake: bool = False  # a number that names it is the stake that its figures are quoted on
    form: Form = Form()  # only the first axis of a name needs one

    @property
    def is_mode(self) -> bool:
        return self.most is None

    @property
    def concept(self) -> str:
        return self.words[0]

    def word_in(self, said: Mapping[str, object]) -> str | None:
        return next((word for word in self.words if word in said), None)


RISK = Axis(
    "risk", (MODE,), "the risk level", example="high", flag=True, form=Form("Risk levels", usual="low medium high")
)

BET = Axis("bet", (CHOICE,), "the name of the bet", form=Form("Names of bets"))
"""The key of a game in which each row is a bet of its own, named by all of its labels."""
