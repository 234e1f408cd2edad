"""What the plain values of a mapping, such as `"rtp": 99` or `"rows": 16`, say of the tables under it."""

import re
from collections.abc import Iterator, Sequence

from paytable_audit.games.axes import MODE
from paytable_audit.model.document import Cell
from paytable_audit.model.place import UnreadableError
from paytable_audit.model.table import Rank
from paytable_audit.reader.facts.declarations import Declaration, declared_in, is_in_passing, sentences
from paytable_audit.reader.facts.outline import settings_in, title_in
from paytable_audit.reader.hints import CHANCE, CLAIM, Fact
from paytable_audit.reader.text.cells import Kind, kind_of
from paytable_audit.reader.text.claims import SUBJECTS
from paytable_audit.reader.text.phrases import Phrase, label_of, read_phrase
from paytable_audit.reader.text.terms import row_chance_in
from paytable_audit.reader.text.vocabulary import OTHER_MATTERS

Field = tuple[Cell, Cell]
"""A name and its value. A comment, or a key that only names a game, has a blank name."""

_NAME_WORDS = 6


def settings_of(fields: Sequence[Field]) -> dict[str, Fact]:
    """The game and the settings."""
    found = chance_of_a_row(fields)
    remarks = (read_phrase(value.text) for key, value in fields if not key.text)
    is_legend = len({remark.mode for remark in remarks} - {None}) > 1  # lines for several modes put none in force
    for key, value in fields:
        name, held = read_phrase(key.text), read_phrase(value.text)
        if _is_no_fact(name) or name.has("max", "min") or value.doubt or (is_legend and held.mode and not key.text):
            continue
        if _gives_mode(name, value):
            found[MODE] = Fact(label_of(value.text), Rank.DECLARED, value.location)
        elif name.has("chance") and not name.unknown:
            found[CHANCE] = Fact(value.text, Rank.DECLARED, value.location)
        elif kind_of(value) is Kind.WHOLE and not name.unknown and not name.has("slot", "first"):
            found |= settings_in(read_phrase(f"{key.text}: {value.text}"), value.location)
        elif kind_of(value) is Kind.TEXT and len(value.text.split()) <= _NAME_WORDS and not is_in_passing(held):
            found |= title_in(held, value.location) | settings_in(held, value.location)
    return found


def _gives_mode(name: Phrase, value: Cell) -> bool:
    """`risk: "low"` does, and `shadowColor: "#0f0"` does not."""
    is_named = name.has(MODE) or (name.has("level") and kind_of(value) is Kind.TEXT)
    is_word = bool(re.fullmatch(r"[\w +-]+(?: \(.*\))?", value.text))
    return is_named and is_word and (not name.unknown or read_phrase(value.text).mode is not None)


def chance_of_a_row(fields: Sequence[Field]) -> dict[str, Fact]:
    """`{tiles: 4, bombs: 1}` is a step that three in four pass."""
    wholes = [(read_phrase(key.text), value) for key, value in fields if value.text.isdecimal()]
    text = ", ".join(f"{value.text} {name.text}" for name, value in wholes if not name.has("max", "min"))
    chance = row_chance_in(read_phrase(text)) if len(wholes) > 1 else None
    return {CHANCE: Fact(chance, Rank.DECLARED, wholes[0][1].location)} if chance else {}


def terms_of(fields: Sequence[Field]) -> Iterator[tuple[Declaration, Cell]]:
    for key, value in fields:
        name = read_phrase(key.text)
        if _is_no_fact(name) or value.doubt or kind_of(value) is Kind.BLANK:
            continue
        if not key.text:
            yield from ((each._replace(is_plain=False), value) for each in declared_in(value.text))
        elif name.has(*SUBJECTS) and not name.has("min", "max", "multiplier") and name.unknown <= 1:
            yield from ((each, value) for each in _claim(name, value))
        elif name.unknown <= 1:
            said = sentences(f"{key.text}: {value.text}")
            yield from ((each, value) for sentence in said for each in declared_in(sentence))


def _is_no_fact(name: Phrase) -> bool:
    return name.has("note", "mention", "example") or (name.has(*OTHER_MATTERS) and name.text.lower() != "id")


def _claim(name: Phrase, value: Cell) -> list[Declaration]:
    subject = "margin" if name.text.lower() == "margin" else "house edge" if name.has("edge") else "RTP"
    about = " ".join(token.text for token in name.tokens if token.concept not in SUBJECTS and not name.unknown)
    claims = [each for each in declared_in(f"{about} {subject}: {value.text}") if each.fact == CLAIM]
    is_exact_name = name.concepts == ("rtp",) or name.tokens[0].text.startswith("house ")
    if not claims and is_exact_name and len(name.tokens) == 1 and any(map(str.isdigit, value.text)):
        raise UnreadableError(
            f"the value of {name.text} is not a return or an edge; state the claim as `advertised_rtp` in a site file",
            value.location,
        )
    return [each._replace(is_plain=not name.unknown) for each in claims]
