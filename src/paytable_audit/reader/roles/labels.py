"""What the labels of a series say of each figure, by concept."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from paytable_audit.games.axes import LAST, MODE, UNNAMED, Labels
from paytable_audit.games.names import is_name
from paytable_audit.model.document import Cell
from paytable_audit.model.patterns import pattern
from paytable_audit.reader.hints import CHANCE, CLAIM
from paytable_audit.reader.text.cells import Kind, counted_in, text_kind
from paytable_audit.reader.text.claims import find_claim
from paytable_audit.reader.text.phrases import Phrase, label_of, read_phrase
from paytable_audit.reader.text.terms import chance_in, scale_in, stake_in
from paytable_audit.reader.text.vocabulary import COUNTED, NAMED, words_of

SLOT, OUT_OF = "slot", "out_of"
_BARE, _NAME = "#number", "#name"
_NUMBERED = pattern(r"#? ?(\d{1,3})(?:\.|:|º|st|nd|rd|th)?(?: ?(?:/|of|out of) ?(\d+)| [^\d]*| ?\(.*\))?")


class Dimension(NamedTuple):
    """One label for each figure of a series: a column of keys, a row of headers, or a level of a tree."""

    title: str  # the header of a column of keys
    cells: Sequence[Cell]
    concept: str | None = None  # what the labels are said to count or name
    may_name: bool = True  # whether a word that we do not know may be the name of a mode
    is_position: bool = False  # in an outer list; it counts only what a site file says it does
    is_within: bool = False  # it runs beside the figures, and does not stand over a whole list


class Position(NamedTuple):
    """A slot that is not given by one number: a pair such as `0 / 16`, or a word such as "Edge"."""

    numbers: tuple[int, ...]
    end: str | None = None  # edge or centre


class Labelled(NamedTuple):
    """A value for each figure, and where they came from."""

    values: list[Any]
    source: Dimension | None
    word: str | None = None  # the concept that stated them; None for bare numbers and unknown words

    @property
    def is_within(self) -> bool:
        return self.source is not None and self.source.is_within

    @property
    def may_name(self) -> bool:
        return self.source is not None and self.source.may_name


@dataclass
class Meanings:
    known: dict[str, Labelled] = field(default_factory=dict)  # by concept
    numbers: list[Labelled] = field(default_factory=list)  # that could count anything
    words: list[Labelled] = field(default_factory=list)  # that we do not know

    @property
    def counts_something(self) -> bool:
        return not COUNTED.isdisjoint(self.known.keys() - {"level"})


def read_labels(dimensions: Sequence[Dimension], told: Sequence[str]) -> Meanings:
    """`told` are the concepts that a site file gives to unnamed numbers. An inner label has the last word."""
    meanings = Meanings()
    for dimension in _with_told(dimensions, told):
        texts = tuple(["" if cell.doubt else cell.text for cell in dimension.cells])
        for word, values in _read(texts, dimension.concept, dimension.may_name).items():
            if word == _BARE:
                meanings.numbers.append(Labelled(values, dimension))
            elif word == _NAME:
                meanings.words.append(Labelled(values, dimension))
            elif word not in meanings.known or not dimension.title:
                meanings.known[word] = Labelled(values, dimension, word)
    return meanings


def _with_told(dimensions: Sequence[Dimension], told: Sequence[str]) -> list[Dimension]:
    """Positions in outer lists count only what is left of `told`, the innermost first."""
    open_ = [at for at, each in enumerate(dimensions) if told and not each.is_position and _is_bare(each)]
    positions = [at for at, each in enumerate(dimensions) if each.is_position]
    concepts = dict(zip(sorted(open_ + positions[::-1][: max(len(told) - len(open_), 0)]), told, strict=False))
    return [
        each._replace(concept=concepts[at], may_name=True) if at in concepts else each
        for at, each in enumerate(dimensions)
        if at in concepts or not each.is_position
    ]


def _is_bare(dimension: Dimension) -> bool:
    is_headed = dimension.title and dimension.concept
    return not is_headed and _BARE in _read(tuple(cell.text for cell in dimension.cells), None, True)


@lru_cache(maxsize=16)
def _read(texts: tuple[str, ...], concept: str | None, may_name: bool) -> Labels:
    """The files of a batch share their labels."""
    distinct = list(dict.fromkeys(texts))
    concept = concept or _evident_concept(distinct)
    said = {text: _said_by(text, concept) if text and concept not in ("colour", _NAME) else {} for text in distinct}
    words = _words_in(list(said.values()), is_remarks=not (may_name or concept))
    if not words and concept not in (None, SLOT):
        return {_NAME: [text.lower() for text in texts]}  # "Two pair" under "Match"
    return {word: [said[text].get(word, said[text].get(words[word])) for text in texts] for word in sorted(words)}


def _words_in(said: list[dict[str, Any]], is_remarks: bool) -> dict[str, str]:
    """The concepts that some labels give, each with the one that stands in for it in a label that does not.

    Among "Low" and "High" any word is a mode, and among "2 gems" any number counts gems. A column of remarks speaks
    only where every one of them does.
    """
    seen = Counter(word for meaning in said for word, value in meaning.items() if value is not None)
    if is_remarks:
        return {word: word for word in seen if word == _NAME or (seen[word] == len(said) and word != MODE)}
    counted = [word for word, _ in seen.most_common() if word in COUNTED - {"depth"}]
    same = dict.fromkeys(seen.keys() & {MODE}, _NAME) | dict.fromkeys(counted[:1], _BARE)
    return {word: same.get(word, word) for word in seen.keys() - same.values()}


def _evident_concept(texts: list[str]) -> str | None:
    """Among the bets of a game, "Six line" counts no lines and "Red" is no mode. "Centre" and `0 / 16` are slots."""
    words = [read_phrase(text) for text in texts if not text.isdecimal()]
    if 2 * sum(map(is_name, texts)) > len(texts) > 1 and not all(each.mode for each in words):
        return _NAME
    has_centre = any(each.has("centre") and len(each.text) < 20 for each in words)
    are_pairs = all(re.fullmatch(r"\d+ ?/ ?\d+", text) for text in texts[:2])
    return SLOT if texts[2:] and (has_centre or are_pairs) else None


@lru_cache(maxsize=8192)
def _said_by(text: str, concept: str | None) -> dict[str, Any]:
    if concept == SLOT:
        return {SLOT: _position(text)}
    if concept and concept in NAMED - {MODE}:
        return {concept: text.lower()}
    if (number := counted_in(text)) is not None:
        return {MODE: text} if concept == MODE else {concept or _BARE: number}
    phrase = read_phrase(text)
    found: dict[str, Any] = {**phrase.settings, CLAIM: find_claim(phrase), CHANCE: chance_in(phrase)}
    if not concept:
        return found | _untitled(phrase)
    if concept in (MODE, "level") and not phrase.counts.keys() & COUNTED:
        return found | {MODE: _name(phrase)}
    return found if concept in (MODE, *found) else _as_count(phrase, concept) or found


def _as_count(phrase: Phrase, concept: str) -> dict[str, Any]:
    """Under a header that says what it counts: "3 tiles", "#3", "3 of 4", "All". Not "3 mines" under "Picks"."""
    if phrase.counts.keys() & COUNTED - set(words_of("things")):
        return {}
    if match := _NUMBERED.fullmatch(phrase.text):
        return {concept: int(match[1]), OUT_OF: match[2] and int(match[2])}
    return {concept: LAST} if phrase.has("all", "max") and not phrase.numbers else {}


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
    """`multiplier_3`, `low_8` and a number under a spanning header, but not "17 multipliers", a scale or a stake."""
    if len(phrase.numbers) != 1 or not phrase.numbers[0].isdecimal():
        return False
    if phrase.unknown or re.search(r"[(%$€£]", phrase.text) or scale_in(phrase) or stake_in(phrase):
        return bool(re.search(r": \d+$", phrase.text))
    return not phrase.text[0].isdecimal() if phrase.pays else phrase.mode is not None


def _name(phrase: Phrase) -> str | None:
    """The whole label, so that "Low+" and "Extra high" keep their names, less any words for payouts or odds."""
    if phrase.mode and (phrase.pays or phrase.unknown > 1 or phrase.has("rtp", "edge", "chance", "weight")):
        return phrase.mode
    text = re.sub(r"[-–,]? ?(?:\d+ ?/ ?\d+|(?:RTP )?[\d.,]+ ?%(?: RTP)?)", "", phrase.text)
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text).split() if phrase.pays else [text]
    own = (word for word in words if not read_phrase(word).pays and not (phrase.pays and word.lower() == "table"))
    name = label_of(" ".join(own))
    return None if name == UNNAMED and phrase.text.lower() != UNNAMED else name


def _position(text: str) -> int | Position | None:
    """ "3", "0 / 16", "Slot 3", "Edge"."""
    if (number := counted_in(text)) is not None or text_kind(text) in (Kind.NUMBER, Kind.MARKED):
        return number
    phrase = read_phrase(text)
    end = "centre" if phrase.has("centre") else "edge" if phrase.has("edge", "outer") else None
    numbers = tuple(map(int, re.findall(r"(?<!\d)-?\d{1,4}", phrase.text.replace("−", "-").replace(" - ", " "))))
    numbers = (-numbers[0], numbers[0]) if numbers and "±" in text else numbers
    if len(numbers) == 1 and not end:
        return numbers[0] if phrase.counts else None
    return Position(numbers, end) if numbers or text_kind(text) is Kind.TEXT else None
