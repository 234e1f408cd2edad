"""Which facts hold for one table: the highest rank, then the narrowest scope, then the nearest statement."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import chain, takewhile
from pathlib import PurePath
from typing import Any

from paytable_audit.games import AXES, GAMES
from paytable_audit.games.axes import MODE, UNNAMED, Axis
from paytable_audit.games.base import Game
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Location, Remark
from paytable_audit.model.question import Trouble
from paytable_audit.model.table import Claim, ClaimKind, Rank, Unsure
from paytable_audit.reader.advice import ConflictError, RefusedError
from paytable_audit.reader.facts.declarations import Force, is_elsewhere
from paytable_audit.reader.facts.outline import Scope, title_in
from paytable_audit.reader.facts.statements import Declared, Standing, Statement
from paytable_audit.reader.hints import (
    CAP,
    CAPTION,
    CLAIM,
    FEE,
    GAME,
    PER,
    PRICE,
    RULES,
    TITLE,
    Fact,
    Hints,
    shown,
    site_keys,
)
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.vocabulary import words_of

Bets = Mapping[str, object]
"""Some bets, as statements speak of them: their game, their grid, and their settings by concept."""

_SAME_CLAIM = Fraction(1, 1000)  # 98.98% and "a 1% edge" are one claim
_GRID_FACTS = frozenset(axis.name for game in GAMES.values() for axis in game.grid_axes)
_MUST_BE_PLAIN = frozenset({CLAIM, FEE, PER, PRICE, *_GRID_FACTS})
_NOUNS = {CLAIM: "the return", FEE: "a fee on wins", PER: "the stake", PRICE: "the stake", CAP: "the maximum"}
_EXAMPLES = {CLAIM: "99%", FEE: "5%"}


class Facts:
    """All that a document and the user have declared."""

    def __init__(self, declared: Declared, hints: Hints, file: str) -> None:
        self.declared, self.hints = declared, hints
        self.notices: list[Remark] = []
        self.relied_on: set[Location] = set()
        self.statements = {name: list(same) for name, same in declared.statements.items()}
        for each in hints.elsewhere:
            about = {**each.about, GAME: each.game, TITLE: each.title} if each.game else dict(each.about)
            force = Force.PLAIN if each.is_plain else Force.LOOSE
            statement = Statement(each.fact, each.value, about, force, each.sentence, (each.location,), -1, Scope())
            self.statements.setdefault(each.fact, []).append(statement)
        self.stated_at = {each.location for each in chain(*self.statements.values()) if each.fact != RULES}
        self.last_table = max(declared.tables, default=0)
        self.file_name = read_phrase(PurePath(file).stem)
        self.suggested = self.file_title = title_in(self.file_name, Location(file), Rank.SUGGESTED)
        if not self.suggested and len(declared.mentioned) == 1:
            (self.suggested,) = declared.mentioned.values()

    def ranked(self, name: str, declared: Fact | None) -> Fact | None:
        """What the user gave or what the file declares, whichever ranks higher."""
        given = self.hints.facts.get(name)
        winner = max(filter(None, (declared, given)[::-1]), key=lambda fact: fact.rank, default=None)
        if given and declared and winner is declared and declared.location and given.value != declared.value:
            flag = {CLAIM: "rtp", MODE: "risk"}.get(name, name)
            message = f"the file declares {shown(declared.value)} here, which overrules --{flag} {shown(given.value)}"
            self.notices += [Remark(message, declared.location)] if given.rank is Rank.FLAG else []
        if winner and winner.location:
            self.relied_on.add(winner.location)
        return winner

    @cached_property
    def scoping(self) -> frozenset[str]:
        """The settings that some statement is limited to. Bets that agree on these have the same terms."""
        return frozenset(word for each in chain(*self.statements.values()) for word in (*each.under, *each.about))


class Context:
    def __init__(self, facts: Facts, standing: Standing, where: Location, labels: Iterable[Cell] = ()) -> None:
        """`labels` stand over the whole table, and may name its game."""
        self.facts, self.hints, self._standing, self._where = facts, facts.hints, standing, where
        self.around = dict(standing.facts)
        for label in labels:
            self.around |= title_in(read_phrase(label.text), label.location)
        if GAME not in self.around:
            self.around = facts.suggested | self.around
        elif self.around[GAME].rank is Rank.SUGGESTED:
            self.around |= facts.file_title

    @property
    def caption(self) -> Phrase:
        return self.around[CAPTION].value if CAPTION in self.around else read_phrase("")

    @property
    def titles(self) -> list[Phrase]:
        """Its caption, and the headings above it up to that of its game."""
        headings = (scope.title for scope in reversed(self._standing.scope.chain))
        return [self.caption, *takewhile(lambda title: not title.games or title.counts, headings)]

    @property
    def bare_heading(self) -> Phrase:
        """Its heading, if that has only known words and no table to itself."""
        scope = self._standing.scope
        return read_phrase("") if scope.holds_tables or scope.title.unknown else scope.title

    @property
    def is_in_a_round(self) -> bool:
        return any(scope.is_round and scope.is_tree for scope in self._standing.scope.chain)

    def peek(self, name: str) -> Fact | None:
        """A setting, while it is only being considered."""
        given, declared = self.hints.facts.get(name), self.around.get(name)
        return given if given and not (declared and declared.rank > given.rank) else declared

    def setting(self, name: str) -> Fact | None:
        """The game, or a setting in force. One value from a site file cannot stand for several in the file."""
        declared, given = self.around.get(name), self.hints.facts.get(name)
        if declared and given and given.rank is Rank.SITE_FILE and not self.hints.selection.chosen:
            standings = self.facts.declared.standings.values()
            if len({each.facts[name].value for each in standings if name in each.facts}) > 1 or name == GAME:
                return declared
        return self.facts.ranked(name, declared)

    def word_for(self, axis: Axis) -> str | None:
        """The concept by which a heading or a flag gives this axis. Only a depth goes by several names there."""
        words = axis.words if "depth" in axis.words else axis.words[:1]
        return next((word for word in words if word in (axis.concept, *words_of("rungs")) and self.peek(word)), None)

    def subject(self, game: Game) -> str:
        """What the document calls the game of this table, where that differs from the arithmetic that it follows."""
        titled = self.around[GAME].value if GAME in self.around else game.name
        return titled if game.is_generic or game.goes_by(titled) else game.name

    def term(self, name: str, game: Game, bets: Bets, own: Fact | None = None, in_text: bool = True) -> Fact | None:
        """The claim, the grid, a limit, the fee or the unit of some bets. `own` is what their own table declares."""
        if own is None and in_text and not self._is_told(name):
            least = Force.PLAIN if name in _MUST_BE_PLAIN else Force.LOOSE
            own = self._one_of([each for each in self.reaching(name, game, bets) if each.force >= least])
        return self.facts.ranked(name, own)

    def terms(self, names: Iterable[str], game: Game, bets: Bets, own: Mapping[str, Fact]) -> dict[str, Fact]:
        return {name: fact for name in names if (fact := self.term(name, game, bets, own.get(name)))}

    def _is_told(self, name: str) -> bool:
        return name in self.hints.facts and self.hints.facts[name].rank is Rank.SITE_FILE

    def rules(self, game: Game, bets: Bets) -> dict[str, Fact]:
        """The part of the grid that sentences state in the game's own wording."""
        stated: dict[str, list[Statement]] = defaultdict(list)
        for each in self.reaching(RULES, game, bets):
            is_plain = each.force is Force.PLAIN and not is_elsewhere(read_phrase(each.sentence))
            for name, value in game.rules_in(each.sentence).items() if is_plain else ():
                stated[name].append(each._replace(fact=name, value=value, about={}))
        return {name: fact for name, same in stated.items() if not self._is_told(name) and (fact := self._one_of(same))}

    def _one_of(self, statements: list[Statement]) -> Fact | None:
        """What the narrowest and nearest statements of one fact say. Raises if they disagree."""
        found = _narrowest(statements, self.facts.last_table)
        found = found if _agree(found) else self._nearest(found)
        if not found or (not _agree(found) and found[0].force is Force.LOOSE):
            return None
        if not _agree(found):
            raise _conflict(found[0], next(each for each in found if not _agree([found[0], each])))
        first = min(found, key=lambda each: _breadth(each.value))
        if first.value is None:
            cause = f"{_NOUNS[first.fact]} is stated here, but not as one plain share"
            raise RefusedError(Trouble.UNSTATED, cause, site_keys(first.fact, _EXAMPLES[first.fact]), at=first.location)
        self.facts.relied_on.update(first.places)
        value = replace(first.value, words=first.sentence) if isinstance(first.value, Claim) else first.value
        return Fact(value, Rank.DECLARED, first.location)

    def unsure(self, name: str, game: Game, bets: Bets, held: Fact | None) -> Iterator[Unsure]:
        """What may or may not be said of these bets, other than what `held` says already."""
        least = Force.LOOSE if held and held.rank > Rank.DEFAULT else Force.PASSING
        for each in self.reaching(name, game, bets) if name not in self.hints.facts else ():
            if least <= each.force < Force.PLAIN and not (held and held.value == each.value):
                yield Unsure(name, each.value, each.sentence, each.location, each.places)

    def reaching(self, name: str, game: Game, bets: Bets) -> list[Statement]:
        """The statements of one fact that could be about these bets, each with the force that it has for them."""
        if name not in self.facts.statements:
            return []
        bets = {**{word: fact.value for word, fact in self.around.items()}, **bets}
        fitting = (each for each in self.facts.statements[name] if _fits(each.about, bets))
        found = [each._replace(force=force) for each in fitting if (force := self._force_of(each, game)) is not None]
        if own := [each for each in found if _fits(each.under, bets)]:
            return own
        if all(each.position > self.facts.last_table for each in found):
            return found  # a footnote falls under the last heading by chance
        return [each._replace(force=Force.PASSING) for each in found if not each.scope.from_heading]

    def beside(self, name: str, game: Game, bets: Bets) -> list[Statement]:
        """The statements of a fact that share a section with this table, with no other table between."""
        tables, (position, scope, _) = self.facts.declared.tables, self._standing
        near = (each for each in self.reaching(name, game, bets) if each.scope is scope)
        found = [each for each in near if bisect_left(tables, each.position) - bisect_left(tables, position) in (0, 1)]
        self.facts.relied_on.update(each.location for each in found)
        return found

    def _force_of(self, statement: Statement, game: Game) -> Force | None:
        """How plainly it speaks of this table. None if it is about another."""
        about, force, scope = statement.about, statement.force, statement.scope
        subjects = {self.subject(game), *([game.name] if statement.fact in _GRID_FACTS or not game.is_generic else ())}
        if GAME in about and about[GAME] not in subjects:
            return None
        if TITLE in about:  # "Dice" and "Limbo" share their arithmetic, and not their terms
            title = self.peek(TITLE)
            is_same = not title or title.value.lower()[:4] == about[TITLE][:4] or game.name in about[TITLE]
            return force if is_same else min(force, Force.LOOSE)
        if GAME not in statement.under:
            return self._force_in_tree(statement) if scope.is_tree else self._force_on_page(statement)
        if statement.under[GAME] in subjects or game.goes_by(statement.under[GAME]):
            return force
        return None if scope.has_table or scope.is_titled else Force.PASSING

    def _force_on_page(self, statement: Statement) -> Force | None:
        """One that names no game stays with its own table's section, and with its own pages."""
        scope, own = statement.scope, self._standing.scope
        if scope not in own.chain and scope.has_table:
            return None
        if abs((statement.location.page or 0) - (self._where.page or 0)) > 1:
            return Force.PASSING
        is_foreign = scope not in own.chain and scope.title.has_a_name and own.is_titled
        return min(statement.force, Force.LOOSE) if is_foreign else statement.force

    def _force_in_tree(self, statement: Statement) -> Force | None:
        """A branch speaks for what is within it, one such as `config` for its neighbours, and a script for its page."""
        scope, above, force = statement.scope, self._standing.scope.chain, statement.force
        if scope in above or scope.holds_tables:
            return force if scope in above else None
        if (game := scope.facts.get(GAME)) and game is not (own := self.around.get(GAME)):
            return force if own and game.value == own.value and len(scope.title.tokens) <= 2 else None
        if scope.speaks_for_neighbours and scope.parent in above:
            return min(force, Force.LOOSE) if scope.title.unknown and self._standing.scope.is_under_a_game else force
        return Force.PASSING if scope.chain[-2].is_tree else force

    def _nearest(self, statements: list[Statement]) -> list[Statement]:
        """Those between this table and the one before it or, where they stand under their tables, the one after."""
        tables = self.facts.declared.tables or [0]
        stretches = [bisect_left(tables, each.position) for each in statements]
        own = bisect_left(tables, self._standing.position)
        if any(each.position < 0 or each.scope.is_tree for each in statements):
            return statements
        if min(stretches) > 0 and max(stretches) == len(tables):
            wanted = min((stretch for stretch in stretches if stretch > own), default=own)
        else:
            stretches = [min(stretch, len(tables) - 1) for stretch in stretches]
            wanted = max((stretch for stretch in stretches if stretch <= own), default=min(stretches))
        return [each for each, stretch in zip(statements, stretches, strict=True) if stretch == wanted]


def _fits(scope: Bets, bets: Bets) -> bool:
    """A mode or a grid is no limit on bets that have none."""
    limits = ((word, value) for word, value in scope.items() if word not in (GAME, TITLE))
    optional = (MODE, *_GRID_FACTS)
    return all(
        bets.get(word) == value or (word in optional and bets.get(word, UNNAMED) == UNNAMED) for word, value in limits
    )


def _narrowest(statements: list[Statement], last_table: int) -> list[Statement]:
    """What is in sight outweighs what is hidden, a plain statement a loose one, and a narrow one a general one."""
    is_by_setting = any(each.position <= last_table and each.under.keys() - {GAME} for each in statements)

    def weight(each: Statement) -> tuple[bool, Force, int, int, bool]:
        about = each.about
        is_at_foot = each.position > last_table and not is_by_setting
        limits = (about.keys() if is_at_foot else about.keys() | each.under) - {GAME, TITLE, *_GRID_FACTS}
        depth = sum(scope.is_tree and scope.holds_tables for scope in each.scope.chain)
        return not each.location.hidden, each.force, depth, len(limits), GAME in about or GAME in each.under

    best = max(map(weight, statements), default=None)
    return [each for each in statements if weight(each) == best]


def _agree(statements: Sequence[Statement]) -> bool:
    values = [each.value for each in statements]
    if values and all(isinstance(value, Claim) for value in values):
        claims: list[Claim] = values
        return max(map(_least, claims)) - min(claim.high for claim in claims) <= _SAME_CLAIM
    return len(set(values)) <= 1


def _conflict(one: Statement, other: Statement) -> RefusedError:
    noun = AXES[one.fact].noun if one.fact in AXES else _NOUNS.get(one.fact, one.fact.replace("_", " "))
    place = other.location.within_file if other.location.file == one.location.file else other.location
    cause = f"for the same bets, {noun} is declared as {shown(one.value)} here, and as {shown(other.value)} at {place}"
    answers = (site_keys(one.fact, each.value) for each in (one, other) if each.value)
    return ConflictError(Trouble.AMBIGUOUS, cause, *answers, at=one.location)


def _least(claim: Claim) -> Fraction:
    return Fraction() if claim.kind is ClaimKind.UP_TO else claim.low


def _breadth(value: Any) -> tuple[Fraction, ...]:
    """ "99%" says more than "96-99%". Of two claims that say as much, the lower accuses nobody."""
    return (value.high - _least(value), value.high) if isinstance(value, Claim) else ()
