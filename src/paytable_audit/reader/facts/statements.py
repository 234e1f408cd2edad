"""Gather what a document declares, each declaration with the game, settings and section that it holds for."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from paytable_audit.games.axes import MODE
from paytable_audit.model.document import Cell
from paytable_audit.model.patterns import pattern
from paytable_audit.model.place import Location, Remark
from paytable_audit.model.table import Rank
from paytable_audit.reader.facts.declarations import (
    SETTINGS,
    Declaration,
    Force,
    declared_in,
    is_elsewhere,
    is_in_passing,
)
from paytable_audit.reader.facts.outline import Scope, title_in
from paytable_audit.reader.facts.wording import lines_of, menus_in, reading_order, sentence_of
from paytable_audit.reader.hints import CHANCE, CLAIM, FEE, GAME, RULES, TITLE, Fact
from paytable_audit.reader.labelling.form import Block, Grid, Line, Section
from paytable_audit.reader.text.cells import Kind, kind_of, text_kind
from paytable_audit.reader.text.claims import SUBJECTS, find_claim, topic_of
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.sentences import sentences
from paytable_audit.reader.text.terms import step_chance_in
from paytable_audit.reader.text.vocabulary import OTHER_MATTERS, is_silent

_CLAIM_FIELDS = ("rtp", "houseedge", "house_edge")
_USUAL = Fraction(9, 10)  # the least return that a page is likely to boast of
_SHARES = (Kind.WHOLE, Kind.NUMBER, Kind.SHARE)
_OF_EVERY_GAME = pattern(r"(?i)\ball (?:(?:of )?(?:our|the) )?games\b")  # "every game" may be each round of one


class Statement(NamedTuple):
    """A declaration, and where it stands."""

    fact: str
    value: Any
    about: dict[str, Any]
    force: Force
    sentence: str
    places: tuple[Location, ...]  # the lines that it runs over
    position: int  # among the blocks
    scope: Scope
    under: Mapping[str, Any] = {}  # the game and the settings in force there, on a page
    titled: Mapping[str, Fact] = {}  # that game, and the word for it

    @property
    def location(self) -> Location:
        return self.places[0]

    @property
    def is_of_every_game(self) -> bool:
        return bool(_OF_EVERY_GAME.search(self.sentence))

    def subject(self, suggested: Mapping[str, Fact]) -> tuple[str, str]:
        """The game that it speaks of, and the word for that game. Both are empty if nothing says."""
        about, around = self.about, self.titled or suggested
        if TITLE in about:
            return about[GAME], about[TITLE]
        if self.is_of_every_game or GAME not in around or about.get(GAME, around[GAME].value) != around[GAME].value:
            return "", ""
        return around[GAME].value, around[TITLE].value.lower()


class Standing(NamedTuple):
    """Where a grid stands."""

    position: int
    scope: Scope
    facts: Mapping[str, Fact]


class Declared:
    """What a document declares, and where each of its blocks stands."""

    def __init__(self, blocks: Sequence[Block], tables: Collection[Grid], rows: Mapping[Grid, list[Line]]) -> None:
        """`tables` are the grids that hold payouts, and `rows` those of their rows that state facts."""
        self.standings: dict[Grid, Standing] = {}
        self.tables: list[int] = []  # the positions of the grids that hold payouts
        self.statements: dict[str, list[Statement]] = defaultdict(list)  # by fact
        self.mentioned: dict[str, dict[str, Fact]] = {}  # games that are named anywhere
        self.doubts: list[Remark] = []
        self._passed: list[tuple[Location, Standing]] = []  # every block, in reading order
        self._root, self._topic = Scope(), ""
        self._stray = ""  # the last line, if it is a bare percentage that the next may label
        self._full = {id(title) for grid in tables for title in grid.section}  # the sections that hold tables
        self._counts: dict[Scope, list[str]] = defaultdict(list)
        menus = menus_in(blocks)
        for position in reading_order(blocks, tables):
            block, self._position = blocks[position], position
            if isinstance(block, Line):
                self._read(block, may_caption=position not in menus)
                self._pass(block.cell.location, block.section)
            elif isinstance(block, Grid):
                self._read_grid(block, rows.get(block, ()), is_table=block in tables)

    def standing_at(self, place: Location) -> Standing:
        """Of the last block that begins no later than this."""

        def order(place: Location) -> tuple[float, ...]:
            return place.page or 0, place.box[1] if place.box else 0, place.line or 0, place.character or 0

        before = [each for each in self._passed if order(each[0]) <= order(place) and each[0].sheet == place.sheet]
        return max(reversed(before), key=lambda each: order(each[0]))[1] if before else Standing(0, Scope(), {})

    def _pass(self, place: Location, section: Section) -> Standing:
        scope = self._root.within(section)
        self._passed.append(
            (place, Standing(self._position, scope, scope.facts if scope.is_tree else dict(scope.facts)))
        )
        return self._passed[-1][1]

    def _read_grid(self, grid: Grid, rows: Sequence[Line], is_table: bool) -> None:
        if grid.shape == "lines":
            said = [(replace(line, section=grid.section), not is_table) for line in grid.lines]
        else:
            said = [(line, False) for line in rows] if is_table else list(lines_of(grid))
        for line, may_caption in said:
            self._read(line, may_caption)
        self.standings[grid] = self._pass(grid.columns[0].cells[0].location, grid.section)
        if is_table:
            self.tables.append(self._position)
            self.standings[grid].scope.pass_table()

    def _read(self, line: Line, may_caption: bool) -> None:
        """`may_caption` is false for a line that can set nothing for what follows it, such as an item of a menu."""
        scope, cell = self._root.within(line.section), line.cell
        if line.name:
            self._read_field(line, line.name, scope, may_caption)
        elif is_silent(cell.text):
            self._topic = ""
            for sentence in sentences(cell.text):
                self._add(Declaration(RULES, sentence, {}), sentence, line, scope)
        elif cell.doubt and may_caption and (read_phrase(cell.text).settings or declared_in(cell.text)):
            self.doubts.append(Remark(cell.doubt, cell.location))
            for concept in () if scope.is_tree else read_phrase(cell.text).settings:
                scope.facts.pop(concept, None)
        else:
            self._read_text(line, scope, may_caption)

    def _read_text(self, line: Line, scope: Scope, may_caption: bool) -> None:
        """A sentence such as "What is the RTP?" leaves a topic open for those after it."""
        cell, whole = line.cell, read_phrase(line.cell.text)
        if may_caption and not cell.heading:
            scope.read(cell)
        if may_caption and not is_in_passing(whole) and (title := title_in(whole, cell.location, Rank.SUGGESTED)):
            self.mentioned.setdefault(title[GAME].value, title)
        for phrase in map(read_phrase, sentences(cell.text)):
            has_declared, subject = self._note(phrase.text, line, scope, self._topic), topic_of(phrase)
            stray = phrase.text if text_kind(phrase.text) is Kind.SHARE and not self._topic else ""
            if subject or not has_declared:
                self._topic = subject if subject and self._is_open(phrase) else ""
            self._stray = stray

    def _is_open(self, phrase: Phrase) -> bool:
        """Not if it may be the label under a figure, as on a card."""
        above = find_claim(read_phrase(f"{topic_of(phrase)} {self._stray}"))
        is_labelled = "%" in phrase.text or (above is not None and above.low >= _USUAL)
        return not is_labelled and phrase.unknown <= 4 and not is_in_passing(phrase)

    def _read_field(self, line: Line, key: Cell, scope: Scope, may_caption: bool) -> None:
        name, value, kind = read_phrase(key.text), line.cell, kind_of(line.cell)
        if may_caption:
            scope.read_field(key, value)
        if scope.is_tree and scope.parent and scope.speaks_for_neighbours and id(line.section[-1]) not in self._full:
            scope.parent.facts.update({**scope.facts, **scope.parent.facts})
        is_known = (name.concepts or name.mode) and name.unknown <= 1 + name.has(*SUBJECTS)
        if not is_known or name.has(*OTHER_MATTERS, "observed") or value.doubt or kind is Kind.BLANK:
            return
        self._note_field(line, name, scope)
        if kind is Kind.WHOLE and scope.is_tree and not name.has("max", "min"):
            self._count(f"{value.text} {name.text}", line, scope)

    def _count(self, count: str, line: Line, scope: Scope) -> None:
        """The counts of one record may add up to a chance: `{tiles: 4, bombs: 1}`."""
        self._counts[scope].append(count)
        text = ", ".join(self._counts[scope][-8:])
        if chance := step_chance_in(read_phrase(text)):
            scope.facts[CHANCE] = Fact(chance, Rank.DECLARED, line.cell.location)
            if scope.title.mode:
                self._add(Declaration(CHANCE, chance, {MODE: scope.title.mode}), text, line, self._root)

    def _note_field(self, line: Line, name: Phrase, scope: Scope) -> None:
        is_a_claim = name.has(*SUBJECTS)
        most = Force.LOOSE if name.unknown and is_a_claim else Force.PLAIN
        most = Force.PASSING if name.has("note", "mention", "example") else most
        is_a_note = name.has("note") and not is_a_claim
        text = line.cell.text if is_a_note else sentence_of(name, line.cell, topic_of(scope.title))
        has_declared = [self._note(sentence, line, scope, "", most) for sentence in sentences(text)]
        if not any(has_declared) and name.text.lower() in _CLAIM_FIELDS and kind_of(line.cell) in _SHARES:
            self._add(Declaration(CLAIM, None, {}), text, line, scope)

    def _note(self, sentence: str, line: Line, scope: Scope, topic: str, most: Force = Force.PLAIN) -> bool:
        """Returns whether the sentence declares anything."""
        titles = [outer.title for outer in scope.chain if not outer.title.games]
        if scope.is_tree and scope.title.has("extra") and not scope.holds_tables:
            return False
        is_of_other_things = any(map(is_elsewhere, titles[-2:]))
        if is_of_other_things or any(map(is_in_passing, titles[-2:])):
            most = Force.PASSING
        found = [each for each in declared_in(sentence, topic) if not (is_of_other_things and each.fact == FEE)]
        for each in found:
            self._add(each._replace(force=min(each.force, most)), sentence, line, scope)
        if most is Force.PLAIN:  # a rule may well begin with "if"
            self._add(Declaration(RULES, sentence, {}), sentence, line, scope)
        return bool(found)

    def _add(self, declaration: Declaration, sentence: str, line: Line, scope: Scope) -> None:
        fact, value, about, force = declaration
        if scope.is_tree and scope.title.mode and fact != CHANCE:
            about = {MODE: scope.title.mode, **about}
        about = {GAME: line.game, TITLE: line.game} if line.game else about
        under = {} if scope.is_tree else {name: scope.facts[name].value for name in {GAME, *SETTINGS} & {*scope.facts}}
        if _OF_EVERY_GAME.search(sentence):
            under, scope = {}, self._root
        titled = {name: scope.facts[name] for name in (GAME, TITLE) if name in scope.facts}
        places = tuple(cell.location for cell in line.joined or [line.cell])
        statement = Statement(fact, value, about, force, sentence, places, self._position, scope, under, titled)
        self.statements[fact].append(statement)
