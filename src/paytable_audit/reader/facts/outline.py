"""Follow a document's headings, and know at each block which game and settings are in force."""

import re
from dataclasses import dataclass, field

from paytable_audit.games import GAMES
from paytable_audit.games.axes import MODE
from paytable_audit.games.base import Ladder
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Location
from paytable_audit.model.table import Rank
from paytable_audit.reader.facts.declarations import declared_in, is_in_passing, sentences
from paytable_audit.reader.hints import CAPTION, CHANCE, CLAIM, GAME, HALF, TITLE, Fact
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.terms import chance_in
from paytable_audit.reader.text.vocabulary import words_of

_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})+\.? ")
_CAPTION_WORDS = 14
_OF_THE_GAME = (GAME, TITLE)
_GRID_WORDS = frozenset(word for game in GAMES.values() for axis in game.grid_axes for word in axis.words)


@dataclass
class _Section:
    level: int
    facts: dict[str, Fact] = field(default_factory=dict)
    from_heading: frozenset[str] = frozenset()
    has_table: bool = False
    is_in_passing: bool = False  # it is headed "Example", "Live statistics" or the like


class Outline:
    def __init__(self) -> None:
        self._open = [_Section(0)]
        self.sections: list[_Section] = list(self._open)  # kept, so that each is known by its identity

    @property
    def facts(self) -> dict[str, Fact]:
        return self._open[-1].facts

    @property
    def path(self) -> tuple[int, ...]:
        """The sections that are open, outermost first."""
        return tuple(map(id, self._open))

    @property
    def is_in_passing(self) -> bool:
        return self._open[-1].is_in_passing

    def read(self, cell: Cell) -> None:
        if cell.heading:
            self._open_section(cell)
            return
        for sentence in sentences(cell.text):
            phrase = read_phrase(sentence)
            if is_caption(phrase):
                self._take_caption(phrase, cell.location)
            elif _introduces(phrase):
                self.facts.update(settings_in(phrase, cell.location))
            elif phrase.half and phrase.has("half") and not is_in_passing(phrase):
                self.facts[HALF] = Fact(phrase.half, Rank.DECLARED, cell.location)

    def pass_table(self) -> None:
        section = self._open[-1]
        section.has_table = True
        for fact in (CAPTION, *words_of("rungs")):  # where a mere line of text has set them
            if fact not in section.from_heading:
                section.facts.pop(fact, None)

    def _open_section(self, heading: Cell) -> None:
        phrase, sibling = read_phrase(heading.text), None
        while self._open[-1].level >= heading.heading:
            sibling = self._open.pop()
        parent, settings = self._open[-1], settings_in(phrase, heading.location)
        section = _Section(
            heading.heading, dict(parent.facts), is_in_passing=is_in_passing(phrase) and not phrase.games
        )
        if sibling and not phrase.unknown:  # "RTP" or "Low risk" carries on from the heading before it
            goes_on = sibling.level == heading.heading and (settings or not sibling.has_table)
            carried = {*_OF_THE_GAME, *(sibling.from_heading if goes_on else ())}
            section.facts |= {name: fact for name, fact in sibling.facts.items() if name in carried}
        self._open.append(section)
        self.sections.append(section)
        self._take_title(phrase, heading.location)
        self._take_settings(phrase, heading.location)
        section.from_heading = frozenset(name for name, fact in self.facts.items() if fact != parent.facts.get(name))

    def _take_caption(self, phrase: Phrase, location: Location) -> None:
        is_titled = any(GAME in section.from_heading for section in self._open)
        if phrase.unknown <= (0 if is_titled else 3) and not (is_titled and phrase.numbers):
            is_by_chance = phrase.unknown > 1 and phrase.has("other_game")  # "cases" is French for slots
            self._take_title(phrase, location, Rank.SUGGESTED if is_by_chance else Rank.DECLARED)
        is_bare_grade = phrase.mode is not None and not phrase.has(MODE) and not phrase.counts
        if phrase.pays or not phrase.settings or phrase.unknown <= (0 if is_bare_grade else 2):
            self._take_settings(phrase, location)

    def _take_title(self, phrase: Phrase, location: Location, rank: Rank = Rank.DECLARED) -> None:
        title = title_in(phrase, location, rank)
        current = self.facts.get(GAME)
        if title and not (current and current.value == title[GAME].value and not phrase.games[1:]):
            if current or self._open[-1].has_table:
                self.facts.clear()
            self.facts.update(title)

    def _take_settings(self, phrase: Phrase, location: Location) -> None:
        settings = settings_in(phrase, location)
        for concept in phrase.ranged:
            self.facts.pop(concept, None)
        if MODE in settings and CHANCE in self.facts and self.facts[CHANCE].rank is Rank.DECLARED:
            del self.facts[CHANCE]
        self.facts.update(settings)
        if not declared_in(phrase.text) or phrase.pays:
            self.facts[CAPTION] = Fact(phrase, Rank.DECLARED, location)


def is_caption(phrase: Phrase) -> bool:
    """Whether a line that is not marked as a heading reads as one: short, and with no figure but those it declares."""
    if len(phrase.text.split()) > _CAPTION_WORDS or is_in_passing(phrase) or phrase.has("next"):
        return False
    is_sentence = phrase.text.endswith((".", "!", "?"))
    strays = phrase.numbers[bool(_SECTION_NUMBER.match(phrase.text)) :]
    has_strays = any(not text.isdecimal() for text in strays) or len(strays) > 2
    if is_sentence and any(each.fact == CLAIM for each in declared_in(phrase.text)):
        return False  # the settings that it names are those of its claim alone
    is_explained = not has_strays or bool(declared_in(phrase.text)) or bool(_chance_of_a_step(phrase))
    return is_explained and phrase.unknown <= (1 if is_sentence else 4)


def _introduces(phrase: Phrase) -> bool:
    speaks_of_table = phrase.has("below") and (phrase.pays or any(t.text in ("table", "chart") for t in phrase.tokens))
    return not is_in_passing(phrase) and (phrase.text.endswith(":") or speaks_of_table)


def title_in(phrase: Phrase, location: Location, rank: Rank = Rank.DECLARED) -> dict[str, Fact]:
    """The one game that a phrase names, the operator's word for it, and any chance that the word implies."""
    if len(phrase.games) != 1:
        return {}
    ((name, word),) = phrase.titles.items()
    facts = {GAME: Fact(name, rank, location), TITLE: Fact(word.title().replace(" Or ", " or "), rank, location)}
    game = GAMES.get(name)
    if isinstance(game, Ladder) and (chance := game.chance_implied_by(phrase.concepts)):
        facts[CHANCE] = Fact(chance, Rank.SUGGESTED, location)
    return facts


def settings_in(phrase: Phrase, location: Location) -> dict[str, Fact]:
    found: dict[str, object] = {word: value for word, value in phrase.settings.items() if word not in _GRID_WORDS}
    found |= {HALF: phrase.half, CHANCE: _chance_of_a_step(phrase)}
    return {name: Fact(value, Rank.DECLARED, location) for name, value in found.items() if value is not None}


def _chance_of_a_step(phrase: Phrase) -> str | None:
    speaks_of_one = phrase.has("chance") or phrase.mode or (phrase.games and "(" in phrase.text)
    return chance_in(phrase) if speaks_of_one and phrase.unknown <= 2 and not phrase.has("target") else None
