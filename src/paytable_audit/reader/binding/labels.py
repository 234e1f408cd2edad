"""What a proposal's labels say of each figure, by concept. No game has been chosen yet."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from paytable_audit.games import GAMES
from paytable_audit.games.axes import LAST, MODE, UNNAMED, Labels
from paytable_audit.games.names import games_named_by, is_name
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Location
from paytable_audit.reader.headers import counted_in
from paytable_audit.reader.hints import CHANCE, CLAIM
from paytable_audit.reader.shapes.proposal import Dimension, Proposal
from paytable_audit.reader.text.cells import Kind, text_kind
from paytable_audit.reader.text.claims import find_claim
from paytable_audit.reader.text.phrases import Phrase, label_of, read_phrase
from paytable_audit.reader.text.terms import chance_in, scale_in, stake_in
from paytable_audit.reader.text.vocabulary import COUNTED, NAMED

SLOT = "slot"
_BARE, _NAME = "#number", "#name"
_NUMBERED = re.compile(r"#? ?(\d{1,3})(?:\.|:|º|st|nd|rd|th)?(?: ?(?:/|of) ?\d+| [^\d]*| ?\(.*\))?")


class Position(NamedTuple):
    """A slot that is not given by one number: a pair such as `0 / 16`, or a word such as "Edge"."""

    numbers: tuple[int, ...]
    end: str | None = None  # edge or centre


class Unnamed(NamedTuple):
    """Numbers or words that could stand for several things."""

    dimension: Dimension
    values: list[Any]


@dataclass
class Said:
    labels: Labels = field(default_factory=dict)
    sources: dict[str, Dimension] = field(default_factory=dict)
    numbers: list[Unnamed] = field(default_factory=list)
    words: list[Unnamed] = field(default_factory=list)


def read_labels(proposal: Proposal, named: Sequence[str]) -> Said:
    """`named` are the concepts that a site file gives to the numbers that nothing names, outermost first."""
    said, waiting = Said(), list(named)
    for dimension in proposal.dimensions:
        if dimension.is_implied and not waiting:
            continue
        columns = _columns(dimension)
        if _BARE in columns and waiting:
            columns = _columns(dimension._replace(concept=waiting.pop(0), may_name=True))
        for concept, values in columns.items():
            if concept in (_BARE, _NAME):
                (said.numbers if concept == _BARE else said.words).append(Unnamed(dimension, values))
            elif concept not in said.labels or proposal.is_nested:
                said.labels[concept], said.sources[concept] = values, dimension
    return _with_explained_numbers(said, proposal) if proposal.is_listed and said.numbers else said


def _with_explained_numbers(said: Said, proposal: Proposal) -> Said:
    numbers, lengths = [each.values for each in said.numbers], list(map(len, proposal.figures))
    for game in GAMES.values() if not any(None in values for values in numbers) else ():
        if labels := game.explain_numbers(numbers, lengths):
            sources = {word: each.dimension for word, each in zip(labels, said.numbers, strict=True)}
            return Said(labels | said.labels, sources | said.sources, [], said.words)
    return said


def _columns(dimension: Dimension) -> Labels:
    texts = tuple(["" if cell.doubt else cell.text for cell in dimension.labels])
    return {word: list(values) for word, values in _read(texts, dimension.concept, dimension.may_name).items()}


@lru_cache(maxsize=16)
def _read(texts: tuple[str, ...], concept: str | None, may_name: bool) -> Labels:
    """Rival readings share their labels, and so do the files of a batch."""
    distinct = dict.fromkeys(texts)
    if not concept and games_named_by(distinct) and not all(read_phrase(text).mode for text in distinct):
        return {_NAME: [text.lower() for text in texts]}  # "Six line" counts no lines
    concept = concept or (SLOT if _are_positions(list(distinct)) else None)
    meanings = {text: _meaning(text, concept) for text in distinct}
    seen = Counter(word for meaning in meanings.values() for word in meaning)
    same = _equivalents(seen)
    if not may_name and not concept:  # a column of remarks speaks only where every one of them does
        seen = Counter({word: n for word, n in seen.items() if (n == len(distinct) and word != MODE) or word == _NAME})
        same = {}
    columns = {}
    for word in seen.keys() - same.values():
        values = {text: meaning.get(word, meaning.get(same.get(word, word))) for text, meaning in meanings.items()}
        columns[word] = [values[text] for text in texts]
    return dict(sorted(columns.items()))


def _equivalents(seen: Counter[str]) -> dict[str, str]:
    """Among "Low" and "High" any word is a mode, and among "1 gem" and "2 gems" any number counts gems."""
    counted = next((word for word, _ in seen.most_common() if word in COUNTED and word != "depth"), None)
    same = {MODE: _NAME} if MODE in seen else {}
    return same | {counted: _BARE} if counted else same


def _are_positions(texts: list[str]) -> bool:
    has_centre = any(read_phrase(text).has("centre") and len(text) < 20 for text in texts if not text.isdecimal())
    return len(texts) > 2 and (has_centre or all(re.fullmatch(r"\d+ ?/ ?\d+", text) for text in texts[:2]))


@lru_cache(maxsize=8192)
def _meaning(text: str, concept: str | None) -> dict[str, Any]:
    if not text:
        return {}
    if concept == SLOT:
        return {SLOT: position} if (position := _position(text)) is not None else {}
    if concept and concept != MODE and concept in NAMED:
        return {concept: text.lower()}
    number = counted_in(Cell(text, Location("")))
    if number is not None:
        return {MODE: text} if concept == MODE else {concept or _BARE: number}
    phrase = read_phrase(text)
    found: dict[str, Any] = {**phrase.settings, CLAIM: find_claim(phrase.tokens), CHANCE: chance_in(phrase)}
    if concept in (MODE, "level") and not phrase.counts.keys() & COUNTED:
        found[MODE] = _name(phrase)
    elif concept and concept != MODE and concept not in found:
        found = _as_count(phrase, concept, found)
    elif not concept:
        found |= _untitled(phrase)
    return {word: value for word, value in found.items() if value is not None}


def _as_count(phrase: Phrase, concept: str, found: dict[str, Any]) -> dict[str, Any]:
    """Under a header that says what it counts: "3 tiles", "#3", "24 (full clear)", "All"."""
    if match := _NUMBERED.fullmatch(phrase.text):
        return {concept: int(match[1])}
    if phrase.has("all", "max") and not phrase.counts and not phrase.numbers:
        return {concept: LAST}
    return found


def _untitled(phrase: Phrase) -> dict[str, Any]:
    """A label that must speak for itself."""
    if (not phrase.mode and is_name(phrase.text)) or phrase.concepts == ("money",):
        return {_NAME: phrase.text.lower()}
    if _is_numbered_name(phrase):
        return {_BARE: int(phrase.numbers[0])}
    if phrase.counts.keys() & COUNTED or phrase.games or text_kind(phrase.text) is not Kind.TEXT:
        return {}
    if phrase.pays and phrase.has("max", "min") and not phrase.mode:
        return {"depth": LAST if phrase.has("max") else 1}
    name = _name(phrase)
    return {MODE: name, _NAME: name} if phrase.mode else {_NAME: name}


def _is_numbered_name(phrase: Phrase) -> bool:
    """`multiplier_3` and `low_8`, but not "17 multipliers", a scale or a stake."""
    if len(phrase.numbers) != 1 or not phrase.numbers[0].isdecimal() or phrase.unknown:
        return False
    if re.search(r"[(%$€£]", phrase.text) or scale_in(phrase) or stake_in(phrase):
        return False
    return not phrase.text[0].isdecimal() if phrase.pays else phrase.mode is not None


def _name(phrase: Phrase) -> str | None:
    """The whole label, so that "Low+" and "Extra high" keep their names, less any words for payouts or odds."""
    if phrase.mode and (phrase.pays or phrase.unknown > 1 or phrase.has("rtp", "edge")):
        return phrase.mode
    text = re.sub(r"[-–,]? ?(?:\d+ ?/ ?\d+|(?:RTP )?[\d.,]+ ?%(?: RTP)?)", "", phrase.text)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text).split() if phrase.pays else [text]
    own = (word for word in words if not read_phrase(word).pays and not (phrase.pays and word.lower() == "table"))
    name = label_of(" ".join(own))
    return None if name == UNNAMED and phrase.text.lower() != UNNAMED else name


def _position(text: str) -> int | Position | None:
    phrase = read_phrase(text)
    end = "centre" if phrase.has("centre") else "edge" if phrase.has("edge", "outer") else None
    numbers = tuple(map(int, re.findall(r"(?<![\d])-?\d{1,4}", phrase.text.replace("−", "-").replace(" - ", " "))))
    if (number := counted_in(Cell(text, Location("")))) is not None:
        return number
    if len(numbers) > 1 and text_kind(text) not in (Kind.NUMBER, Kind.MARKED, Kind.DAMAGED):
        return Position(numbers, end)
    if numbers and "±" in phrase.text:
        return Position(tuple({-numbers[0], numbers[0]}), end)
    if numbers and (phrase.counts or re.search(r"\(\d+\)|^\d+ ", phrase.text)):
        return Position(numbers, end) if end else numbers[0]
    is_word = text_kind(text) is Kind.TEXT or re.fullmatch(r"[LR]\d+|\d+(?:st|nd|rd|th|[LR])", phrase.text)
    return Position((), None if numbers else end) if is_word else None
