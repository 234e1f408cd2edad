"""Follow a document's headings and a tree's keys, and know at each place which game and settings are in force."""

import re
from collections import ChainMap
from collections.abc import MutableMapping
from dataclasses import dataclass, field

from paytable_audit.games import GAMES
from paytable_audit.games.axes import MODE
from paytable_audit.games.base import Ladder
from paytable_audit.model.document import Cell
from paytable_audit.model.patterns import pattern
from paytable_audit.model.place import Location
from paytable_audit.model.table import Rank
from paytable_audit.reader.facts.declarations import declared_in, is_in_passing
from paytable_audit.reader.hints import CAPTION, CHANCE, CLAIM, GAME, HALF, TITLE, Fact
from paytable_audit.reader.labelling.form import Section
from paytable_audit.reader.text.cells import Kind, kind_of
from paytable_audit.reader.text.phrases import Phrase, label_of, read_phrase
from paytable_audit.reader.text.sentences import sentences
from paytable_audit.reader.text.terms import chance_in
from paytable_audit.reader.text.vocabulary import words_of

_SECTION_NUMBER = pattern(r"\d{1,2}(?:\.\d{1,2})+\.? ")
_CAPTION_WORDS, _NAME_WORDS = 14, 8
_GRID_WORDS = frozenset(word for game in GAMES.values() for axis in game.grid_axes for word in axis.words)


@dataclass(eq=False)
class Scope:
    """A section of a page, or a branch of a tree, with the facts in force in it."""

    title: Phrase = field(default_factory=lambda: read_phrase(""))
    facts: MutableMapping[str, Fact] = field(default_factory=dict)
    parent: "Scope | None" = None
    is_tree: bool = False
    from_heading: frozenset[str] = frozenset()
    is_round: bool = False  # it has a field, such as a seed, that only a played round has
    has_table: bool = False  # of its own
    holds_tables: bool = False  # of its own, or in a section within it
    children: "dict[int, Scope]" = field(default_factory=dict)  # by the identity of their heading or key
    chain: "list[Scope]" = field(default_factory=list)  # from the outermost to itself

    def __post_init__(self) -> None:
        self.chain = [*(self.parent.chain if self.parent else ()), self]

    @property
    def is_titled(self) -> bool:
        """Whether a heading above it names a game."""
        return any(GAME in scope.from_heading for scope in self.chain)

    @property
    def is_under_a_game(self) -> bool:
        """Whether a key above it is a game's name and nothing else."""
        return any(each.is_tree and each.title.games and len(each.title.tokens) == 1 for each in self.chain)

    @property
    def speaks_for_neighbours(self) -> bool:
        """A branch such as `config` does, unless its name is about something else."""
        is_general = set(self.title.concepts) <= {*words_of("whole_game"), "rtp", "edge"}
        return bool(self.title.text) and is_general and not self.title.settings

    def within(self, section: Section) -> "Scope":
        scope = self
        for title in section:
            if id(title) not in scope.children:
                scope.children[id(title)] = scope._under_heading(title) if title.heading else scope._under_key(title)
            scope = scope.children[id(title)]
        return scope

    def _under_heading(self, heading: Cell) -> "Scope":
        phrase = read_phrase(heading.text)
        sibling = next((each for each in reversed(self.children.values()) if not each.is_tree), None)
        scope = Scope(phrase, dict(self.facts), self)
        if sibling and not phrase.unknown:  # "RTP" or "Low risk" carries on from the heading before it
            goes_on = settings_in(phrase, heading.location) or not sibling.has_table
            carried = {GAME, TITLE, *(sibling.from_heading if goes_on else ())}
            scope.facts.update((name, fact) for name, fact in sibling.facts.items() if name in carried)
        scope._take_title(phrase, heading.location)
        scope._take_settings(phrase, heading.location)
        scope.from_heading = frozenset(name for name, fact in scope.facts.items() if fact != self.facts.get(name))
        return scope

    def _under_key(self, key: Cell) -> "Scope":
        """The fields of a tree are in no order, so a branch sees those of its parent that come after it too."""
        around = self.facts if self.is_tree else dict(self.facts)
        scope = Scope(read_phrase(key.text), ChainMap({}, around), self, is_tree=True)
        scope._take_title(scope.title, key.location)
        return scope

    def read(self, cell: Cell) -> None:
        """A line of text may be a caption, or lead up to a table."""
        for phrase in map(read_phrase, sentences(cell.text)):
            is_about_a_table = phrase.has("below") and (phrase.pays or re.search("table|chart", phrase.gloss))
            if is_caption(phrase):
                self._take_caption(phrase, cell.location)
            elif (phrase.text.endswith(":") or is_about_a_table) and not is_in_passing(phrase):
                self.facts.update(settings_in(phrase, cell.location))
            elif phrase.half and phrase.has("half") and not is_in_passing(phrase):
                self.facts[HALF] = Fact(phrase.half, Rank.DECLARED, cell.location)

    def _take_caption(self, phrase: Phrase, location: Location) -> None:
        is_sentence = phrase.text.endswith(".")
        if not (phrase.unknown or phrase.numbers or is_sentence) or (phrase.unknown <= 3 and not self.is_titled):
            is_by_chance = is_sentence or (phrase.unknown > 1 and phrase.has("other_game"))
            self._take_title(phrase, location, Rank.SUGGESTED if is_by_chance else Rank.DECLARED)
        is_bare_grade = phrase.mode is not None and not phrase.has(MODE) and not phrase.counts
        if phrase.pays or not phrase.settings or phrase.unknown <= (0 if is_bare_grade else 2):
            self._take_settings(phrase, location)

    def read_field(self, key: Cell, value: Cell) -> None:
        name, held, where = read_phrase(key.text), read_phrase(value.text), value.location
        self.is_round |= name.has("played")
        if is_in_passing(name) or name.has("max", "min", "note", "next") or value.doubt:
            return
        if _gives_a_mode(name, value):
            self.facts[MODE] = Fact(label_of(value.text), Rank.DECLARED, where)
        elif name.has("chance") and not (name.unknown or name.has("total")):
            self.facts[CHANCE] = Fact(value.text, Rank.DECLARED, where)
        elif kind_of(value) is Kind.WHOLE and not name.unknown and not name.has("slot", "first"):
            self.facts.update(settings_in(read_phrase(f"{key.text}: {value.text}"), where))
        elif name.has("game", *["name"] * self.is_tree) and len(held.tokens) <= _NAME_WORDS and not is_in_passing(held):
            self._take_title(held, where)
            self.facts.update(settings_in(held, where))

    def _take_title(self, phrase: Phrase, location: Location, rank: Rank = Rank.DECLARED) -> None:
        title, current = title_in(phrase, location, rank), self.facts.get(GAME)
        if title and not (current and self.facts[TITLE].value == title[TITLE].value and current.rank >= rank):
            if not self.is_tree and (current.value != title[GAME].value if current else self.has_table):
                self.facts.clear()
            self.facts.update(title)

    def _take_settings(self, phrase: Phrase, location: Location) -> None:
        settings = settings_in(phrase, location)
        for name in (*phrase.ranged, *([CHANCE] if MODE in settings else ())):
            if not self.is_tree and name in self.facts and self.facts[name].rank is Rank.DECLARED:
                del self.facts[name]
        self.facts.update(settings)
        if not declared_in(phrase.text) or phrase.pays:
            self.facts[CAPTION] = Fact(phrase, Rank.DECLARED, location)

    def pass_table(self) -> None:
        """What a mere line of text has said of a table's name or its rung ends with that table."""
        self.has_table = True
        for scope in self.chain:
            scope.holds_tables = True
        for name in {CAPTION, *words_of("rungs")} - self.from_heading if not self.is_tree else ():
            self.facts.pop(name, None)


def _gives_a_mode(name: Phrase, value: Cell) -> bool:
    is_a_mode = name.has(MODE) or (name.has("level") and kind_of(value) is Kind.TEXT)
    is_known = not name.unknown or read_phrase(value.text).mode
    return bool(is_a_mode and is_known and re.fullmatch(r"[\w +-]+(?: \(.*\))?", value.text))


def is_caption(phrase: Phrase) -> bool:
    """Whether a line that is not marked as a heading reads as one: short, and with no figure but those it declares."""
    if phrase.mode:  # which may be called anything
        phrase = read_phrase(re.sub(rf"(?i)(?<=: ){re.escape(phrase.mode)}$", "", phrase.text))
    is_sample = phrase.pays and not (phrase.numbers or phrase.unknown > 1 or phrase.has("mention"))
    is_wordy = phrase.unknown > 4 or len(phrase.text.split()) > _CAPTION_WORDS
    return not (is_wordy or phrase.has("next") or (is_in_passing(phrase) and not is_sample)) and _is_explained(phrase)


def _is_explained(phrase: Phrase) -> bool:
    declared = {each.fact for each in declared_in(phrase.text)}
    if phrase.text.endswith((".", "!", "?")) and (phrase.unknown > 1 or CLAIM in declared):
        return False  # the settings that a claim names are its own
    strays = phrase.numbers[bool(_SECTION_NUMBER.match(phrase.text)) :]
    return bool(declared or _chance_of_a_step(phrase)) or (len(strays) <= 2 and all(map(str.isdecimal, strays)))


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
    return chance_in(phrase) if speaks_of_one and phrase.unknown <= 2 and not phrase.has("target", "total") else None
