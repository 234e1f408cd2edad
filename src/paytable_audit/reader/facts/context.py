"""Which facts hold for one table: the highest rank, then the narrowest scope, then the nearest statement."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from pathlib import PurePath

from paytable_audit.games import AXES, GAMES
from paytable_audit.games.base import Game
from paytable_audit.model.display import plain
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Location, Remark, UnreadableError
from paytable_audit.model.table import Claim, ClaimKind, Rank
from paytable_audit.reader.facts.declarations import Declaration
from paytable_audit.reader.facts.fields import Field, settings_of, terms_of
from paytable_audit.reader.facts.outline import title_in
from paytable_audit.reader.facts.statements import Declared, Statement
from paytable_audit.reader.hints import CAP, CHANCE, CLAIM, FEE, GAME, MAX_WIN, PER, SCALE, Fact, Hints
from paytable_audit.reader.selection import site_lines
from paytable_audit.reader.text.phrases import read_phrase

Setting = Mapping[str, object]
"""Some bets: their game, and their settings by concept."""

_SAME_CLAIM = Fraction(1, 1000)  # 98.98% and "a 1% edge" are one claim
_GRID_FACTS = frozenset(axis.name for game in GAMES.values() for axis in game.grid_axes)
_SITE_KEYS = {CLAIM: "advertised_rtp", SCALE: PER, CHANCE: "chances"}
_NOUNS = {CLAIM: "the return", PER: "the stake", CAP: "the maximum", MAX_WIN: "the maximum win", FEE: "the fee"}
_NOUNS |= {SCALE: "the scale of the payouts", CHANCE: "the chance of a step"}


class Facts:
    """All that a document and the user have declared."""

    def __init__(self, declared: Declared, hints: Hints, file: str) -> None:
        self.declared, self.hints = declared, hints
        self.notices: list[Remark] = []
        self.relied_on: set[Location] = set()
        self.by_fact: dict[str, list[Statement]] = defaultdict(list)
        self.tables = sorted(declared.tables)
        for statement in _with_foot_marked(declared.statements, max(self.tables, default=0)):
            self.by_fact[statement.declaration.fact].append(statement)
        self.sections_with_tables = {standing.sections[-1] for standing in declared.tables.values()}
        self.suggested = title_in(read_phrase(PurePath(file).stem), Location(file), Rank.SUGGESTED)
        if not self.suggested and len(declared.mentioned) == 1:
            (self.suggested,) = declared.mentioned.values()

    def varies(self, name: str) -> bool:
        """Whether the document itself tells its tables apart by this fact."""
        standings = self.declared.tables.values()
        return len({standing.facts[name].value for standing in standings if name in standing.facts}) > 1

    def ranked(self, name: str, declared: Fact | None) -> Fact | None:
        """What the user gave or what the file declares, whichever ranks higher."""
        given = self.hints.facts.get(name)
        winner = max(filter(None, (given, declared)), key=lambda fact: fact.rank, default=None)
        if given and declared and winner is declared and declared.location and given.value != declared.value:
            flag = {CLAIM: "rtp", "mode": "risk"}.get(name, name)
            message = f"the file declares {_shown(declared.value)} here, which overrules --{flag} {_shown(given.value)}"
            self.notices.append(Remark(message, declared.location))
        if winner and winner.location:
            self.relied_on.add(winner.location)
        return winner


class Context:
    def __init__(self, facts: Facts, position: int, fields: Sequence[Sequence[Field]], where: Location) -> None:
        """`fields` are those of the mappings around the table, outermost first."""
        self._facts, self._position, self._fields, self._where = facts, position, fields, where
        self._standing = facts.declared.tables[position]
        self.hints = facts.hints
        self.around = dict(self._standing.facts)
        for level in fields:
            self.around |= settings_of(level)
        if GAME not in self.around:
            self.around = facts.suggested | self.around

    def peek(self, name: str) -> Fact | None:
        """A setting, while it is only being considered."""
        known = filter(None, (self.hints.facts.get(name), self.around.get(name)))
        return max(known, key=lambda fact: fact.rank, default=None)

    def setting(self, name: str) -> Fact | None:
        """The game, or a setting in force. One value from a site file cannot stand for several in the file."""
        declared = self.around.get(name)
        is_given = name in self.hints.facts and self.hints.facts[name].rank is Rank.SITE_FILE
        if declared and is_given and not self.hints.selection.chosen and (self._fields or self._facts.varies(name)):
            return declared
        return self._facts.ranked(name, declared)

    def subject(self, game: Game) -> str:
        """What the document calls the game of this table, where that differs from the arithmetic that it follows."""
        titled = self.around[GAME].value if GAME in self.around else game.name
        return titled if game.is_generic or game.goes_by(titled) else game.name

    @cached_property
    def scoping(self) -> frozenset[str]:
        """The settings that some statement is limited to. Bets that agree on these have the same terms."""
        statements = self._facts.declared.statements
        own = (declaration.about for level in self._field_terms for declaration, _ in level)
        return frozenset().union(*own, *(each.under.keys() | each.declaration.about for each in statements))

    def term(
        self, name: str, bets: Setting, own: Fact | None = None, plainly: bool = False, in_text: bool = True
    ) -> Fact | None:
        """The claim, the grid, a limit, the fee or the unit of some bets. `own` is what their own table declares."""
        given = self.hints.facts.get(name)
        if given and given.rank is Rank.SITE_FILE:
            return given
        if own or not in_text:
            return self._facts.ranked(name, own)
        bets = {**{word: fact.value for word, fact in self.around.items()}, **bets}
        if name not in _GRID_FACTS:
            bets[GAME] = self.subject(GAMES[str(bets[GAME])])
        stated, nearby = self._in_text(name, bets), self._in_fields(name, bets)
        if nearby and not (stated and (nearby[0].location.hidden or not nearby[0].declaration.is_plain)):
            stated = nearby
        if plainly:
            stated = [each for each in stated if each.declaration.is_plain]
        return self._facts.ranked(name, _agreed(name, stated))

    def mentioned(self, name: str, bets: Setting) -> Fact | None:
        """What a field or a sentence gives, however loosely. Nothing rests on it."""
        found = self._in_fields(name, bets) or self._in_text(name, bets)
        return Fact(found[0].declaration.value, Rank.SUGGESTED, found[0].location) if found else None

    @cached_property
    def _field_terms(self) -> list[list[tuple[Declaration, Cell]]]:
        return [list(terms_of(level)) for level in self._fields]

    def _in_fields(self, name: str, bets: Setting) -> list[Statement]:
        for level in reversed(self._field_terms):
            found = [Statement(each, cell.location, self._position, 0, {}) for each, cell in level if each.fact == name]
            found = _narrowest([each for each in found if _fits(each.declaration.about, bets)])
            if found and (found[0].declaration.is_plain or _are_compatible(found)):
                return found
        return []

    def _in_text(self, name: str, bets: Setting) -> list[Statement]:
        statements = [each for each in self._facts.by_fact[name] if self._reaches(each, bets)]
        found = [each for each in statements if _fits(_scope(each), bets)]
        if not found and statements and all(each.position > self._facts.tables[-1] for each in statements):
            found = [each for each in statements if _fits(each.declaration.about, bets)]  # a footnote to them all
        found = _narrowest(found)
        return found if _are_compatible(found) else self._nearest(found)

    def _reaches(self, statement: Statement, bets: Setting) -> bool:
        """A statement that names no game stays with its own game, its own table's section and its own pages."""
        if GAME in statement.declaration.about and statement.declaration.fact not in _GRID_FACTS:
            return statement.declaration.about[GAME] == bets[GAME]
        if GAME in statement.under:
            game = GAMES.get(str(bets[GAME]))
            return game.goes_by(statement.under[GAME]) if game else statement.under[GAME] == bets[GAME]
        is_far = abs((statement.location.page or 0) - (self._where.page or 0)) > 1
        is_another_s = statement.section in self._facts.sections_with_tables
        return not is_far and not (is_another_s and statement.section not in self._standing.sections)

    def _nearest(self, statements: list[Statement]) -> list[Statement]:
        """Those between this table and the one before it or, where they stand under their tables, the one after."""
        tables = self._facts.tables
        stretches = [bisect_left(tables, each.position) for each in statements]
        own = bisect_left(tables, self._position)
        if min(stretches) > 0 and max(stretches) == len(tables):
            wanted = min(stretch for stretch in stretches if stretch > own)
        else:
            stretches = [min(stretch, len(tables) - 1) for stretch in stretches]
            wanted = max((stretch for stretch in stretches if stretch <= own), default=min(stretches))
        return [each for each, stretch in zip(statements, stretches, strict=True) if stretch == wanted]


def _with_foot_marked(statements: list[Statement], last_table: int) -> Iterator[Statement]:
    """The foot of a page falls under its last heading by chance, unless other settings have such statements too."""
    earlier = (each for each in statements if each.position <= last_table and each.under.keys() - {GAME})
    by_setting = {each.declaration.fact for each in earlier}
    for each in statements:
        yield each._replace(is_at_foot=each.position > last_table and each.declaration.fact not in by_setting)


def _scope(statement: Statement) -> dict[str, int | str]:
    about = statement.declaration.about
    names_a_game = GAME in about and statement.declaration.fact not in _GRID_FACTS
    under = {} if names_a_game and about[GAME] != statement.under.get(GAME) else statement.under
    return {word: value for word, value in (under | about).items() if word != GAME or GAME in about}


def _fits(scope: Setting, bets: Setting) -> bool:
    return all(bets.get(word) == value for word, value in scope.items())


def _narrowest(statements: list[Statement]) -> list[Statement]:
    """What is in sight outweighs what is hidden, a plain statement a loose one, and a narrow one a general one."""

    def weight(each: Statement) -> tuple[bool, bool, int, bool]:
        scope = each.declaration.about if each.is_at_foot else _scope(each)
        has_game = GAME in scope or GAME in each.under
        return not each.location.hidden, each.declaration.is_plain, len(scope.keys() - {GAME}), has_game

    best = max(map(weight, statements), default=None)
    return [each for each in statements if weight(each) == best]


def _are_compatible(statements: list[Statement]) -> bool:
    values = [each.declaration.value for each in statements]
    if values and isinstance(values[0], Claim):
        claims: list[Claim] = values
        return max(map(_least, claims)) - min(claim.high for claim in claims) <= _SAME_CLAIM
    return len(set(values)) <= 1


def _least(claim: Claim) -> Fraction:
    return Fraction() if claim.kind is ClaimKind.UP_TO else claim.low


def _breadth(claim: Claim) -> tuple[Fraction, Fraction]:
    return claim.high - _least(claim), claim.high


def _agreed(name: str, statements: list[Statement]) -> Fact | None:
    if not statements:
        return None
    first = statements[0]
    if not _are_compatible(statements):
        raise _conflict(name, first, next(each for each in statements if not _are_compatible([first, each])))
    if name == CLAIM:  # "99%" says more than "96-99%"; of two that say as much, the lower accuses nobody
        first = min(statements, key=lambda each: _breadth(each.declaration.value))
    return Fact(first.declaration.value, Rank.DECLARED, first.location)


def _conflict(name: str, one: Statement, other: Statement) -> UnreadableError:
    first, second = _shown(one.declaration.value), _shown(other.declaration.value)
    noun = AXES[name].noun if name in AXES else _NOUNS.get(name, name)
    remedy = site_lines(one.location.file, "", f"{_SITE_KEYS.get(name, name)}: {first}")
    return UnreadableError(
        f"for the same bets, {noun} is declared as {first} here, and as {second} at "
        f"{other.location.within_file}; say which holds in a site file: {remedy}",
        one.location,
    )


def _shown(value: object) -> str:
    return plain(value) if isinstance(value, Decimal) else str(value)
