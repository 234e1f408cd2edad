"""What one sentence or field declares, and how plainly it speaks of the game at hand."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from paytable_audit.games import AXES, GAMES
from paytable_audit.games.axes import MODE
from paytable_audit.model.patterns import pattern
from paytable_audit.model.table import Claim, Fee
from paytable_audit.reader import hints
from paytable_audit.reader.text import terms
from paytable_audit.reader.text.claims import SUBJECTS, find_claim, topic_of
from paytable_audit.reader.text.percentages import in_figures, is_about_play, keeps_part_of_wins, possible_terms
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.vocabulary import PAYING, words_of

SETTINGS = frozenset(axis.concept for game in GAMES.values() for axis in game.axes)
"""Concepts that say which bets a declaration is about."""

_REMARK = pattern(r" ?\([^()]*\)")
_NO_STATEMENT = pattern(r"^(?:\w+ )+\w+ = \S+;$|\w\.(?:png|jpe?g|svg|webp|gif)$")  # dead code, or a picture's name
_INDEX = pattern(r"[^\W\d] ?[\[(] ?(\d{1,2})[\])] ?[:=]")  # RTP[8] = 98.9%
_QUESTION = pattern(r"^(?!Did you know).*[?？]$")
_CLAUSE = pattern(r"[,;|] | [·•] | [-–—] (?![\d.,]+ ?%)| (?:and|but|while|plus|although|though) ")
_CITES_TERMS = pattern(r"(?i)advertised|theoretical|stated|commission|\bfee")  # even among statistics
_OF_THE_GRID = pattern(  # in a gloss, a number near one of these
    r"(?:BOARD|SIZE|DRAWN|SAFE)(?: \S+){0,2} #?\d|\d(?: \S+){0,2} (?:BOARD|SIZE|DRAWN|SAFE)|(?:TILES|NUMBERS) OUT_OF #"
)
_BESIDE_GRID = pattern(r"(?i)(?:grid|among)(?:\W+\w+){0,2}\W+\d|\d(?:\W+\w+){0,2}\W+(?:grid|among)")
_SQUARES = frozenset(side * side for side in range(3, 11))
_PLAINLY = 3  # unknown words; a clause with more may be speaking of anything

_FINDERS = {
    hints.PAYS: terms.pays_in,
    hints.FLOOR: terms.floor_in,
    hints.TICKETS: terms.tickets_in,
    hints.OVERALL_ODDS: terms.overall_odds_in,
}


class Force(IntEnum):
    PASSING = 0  # an example, a comparison, a memory. It is asked about only where nothing is declared
    LOOSE = 1  # it may or may not speak of this game. It is asked about where the verdict turns on it
    PLAIN = 2


class Declaration(NamedTuple):
    fact: str
    value: Any  # None for a claim or a fee that is stated but cannot be applied
    about: dict[str, Any]  # the game, the settings and the grid that it names
    force: Force = Force.PLAIN


def is_elsewhere(phrase: Phrase) -> bool:
    """Whether it plainly speaks of something else: an account, a round that was played, statistics."""
    return phrase.has("promotion", "played", "observed")


def is_in_passing(phrase: Phrase) -> bool:
    return phrase.has("mention", "example") or is_elsewhere(phrase)


@lru_cache(maxsize=4096)
def declared_in(sentence: str, topic: str = "") -> tuple[Declaration, ...]:
    """`topic` is the word of a claim that an earlier line left open: "What is the RTP?"."""
    whole, has_figure = read_phrase(sentence), any(map(str.isdigit, in_figures(sentence)))
    if _NO_STATEMENT.search(sentence) or not (has_figure or whole.has(*words_of("declaring"))):
        return ()
    stated, mentioned = _clauses(sentence)
    phrase, topic = read_phrase(", ".join(stated)), topic_of(whole) or topic
    scale = terms.scale_in(whole)  # which is mostly given by an example
    found = [Declaration(hints.SCALE, scale, {})] if scale else list(_other_terms(phrase))
    most = Force.LOOSE if mentioned and whole.has_a_name and not phrase.games else Force.PLAIN
    found += [each._replace(force=min(each.force, most)) for each in _claims(stated, topic)]
    found += [*_grids(phrase), *_rules_of_play(phrase)]
    found += _possible(phrase, topic, Force.LOOSE, found)
    if mentioned:
        found += _possible(read_phrase(", ".join([*stated, *mentioned])), topic, Force.PASSING, found)
    return tuple(found)


def _rules_of_play(phrase: Phrase) -> Iterator[Declaration]:
    if phrase.has("tie") and phrase.has("back", "return"):
        yield Declaration(hints.TIE, True, {})
    if phrase.mode and (chance := terms.step_chance_in(phrase)):
        yield Declaration(hints.CHANCE, chance, {MODE: phrase.mode})


def _clauses(sentence: str) -> tuple[list[str], list[str]]:
    """Those that state something, and those that only mention it. An example runs on until a game is named."""
    if _QUESTION.match(sentence):
        return [], [sentence]
    stated: list[str] = []
    mentioned, in_example = [], False
    whole, games = read_phrase(sentence), set(read_phrase(_REMARK.sub("", sentence)).games)
    may_cite_terms = bool(games or whole.has("game") if whole.has("promotion") else _CITES_TERMS.search(sentence))
    for clause in _CLAUSE.split(_REMARK.sub(lambda remark: _less_an_aside(remark, games), sentence)):
        phrase = read_phrase(clause)
        if phrase.has("promotion", "observed") or (whole.has("promotion") and not phrase.has(*SUBJECTS, *PAYING)):
            mentioned += [clause] * may_cite_terms
            continue
        in_example = in_example and not (phrase.games and not phrase.counts)
        said = "" if in_example else _before_an_example(phrase)
        stated += filter(None, [said])
        mentioned += [clause] * (said != phrase.text)
        in_example = in_example or phrase.has("example") or (not said and bool(phrase.games))
    return stated, mentioned


def _before_an_example(clause: Phrase) -> str:
    """ "A 99% RTP that is higher than most" is claimed. Nothing is, in a clause that speaks in passing."""
    turn = next((token.text.split()[0] for token in clause.tokens if token.concept == "example"), None)
    said = clause.text[: max(clause.text.lower().find(turn), 0)] if turn else clause.text
    return "" if read_phrase(said).has("mention", "played") else said


def _less_an_aside(match: re.Match[str], games: set[str]) -> str:
    """One that closes a label, as in "RTP (24h): 96%", is no aside: it says what the figure is."""
    remark, closes_a_label = read_phrase(match[0]), match.string.startswith(":", match.end())
    is_aside = not closes_a_label if is_in_passing(remark) else games and not games.issuperset(remark.games)
    return "" if is_aside else match[0]


def _about(phrase: Phrase) -> list[dict[str, Any]]:
    """The bets that it speaks of, for each game that it names."""
    about: dict[str, Any] = {word: value for word, value in phrase.settings.items() if word in SETTINGS}
    if index := _INDEX.search(phrase.text):
        about[hints.NUMBER] = int(index[1])
    about |= {each.fact: each.value for each in _grids(phrase) if each.force is Force.PLAIN}
    return [named | about for named in _games_in(phrase)]


def _games_in(phrase: Phrase) -> list[dict[str, Any]]:
    return [{hints.GAME: game, hints.TITLE: word} for game, word in phrase.titles.items()] or [{}]


def _claims(clauses: list[str], topic: str) -> Iterator[Declaration]:
    """One claim, or one for each clause that has a figure: "99% with 3 mines and 97% with 6"."""
    pieces = re.findall(r"[^%]*%.*\n?", "\n".join(clauses))  # each up to the end of a clause with a percentage
    parts = [read_phrase(piece.strip().replace("\n", ", ")) for piece in pieces]
    if not parts[1:] or not any(about for part in parts for about in _about(part)):
        parts = [read_phrase(", ".join(clauses))]
    for part in parts:
        if topic and part.unknown <= 2 and not part.has(*SUBJECTS, "chance", "fee", "stake"):
            part = read_phrase(f"{topic} {part.text}")
        if claim := find_claim(part):
            yield from (Declaration(hints.CLAIM, claim, about, _force_of_claim(part)) for about in _about(part))


def _force_of_claim(phrase: Phrase) -> Force:
    if phrase.has("slot") and not phrase.games:  # "slots return 96%"
        return Force.PASSING
    if phrase.has("rtp", "edge", "no_edge"):
        is_of_another = phrase.has_a_name or (phrase.unknown and "out_of" in phrase.counts)  # "1 of 4 games"
        is_plain = bool(phrase.games) or (phrase.unknown <= _PLAINLY and not is_of_another)
    else:
        is_plain = phrase.unknown <= 1 + bool(phrase.games) and not phrase.has("fee")
    return Force.PLAIN if is_plain and not (phrase.ranged or keeps_part_of_wins(phrase)) else Force.LOOSE


def _possible(phrase: Phrase, topic: str, force: Force, found: list[Declaration]) -> list[Declaration]:
    """Every percentage that could be a claim or a fee, however it is worded, less those that were found."""
    if not topic and not is_about_play(phrase):  # one alone may still be the claim, where there is no other
        force = Force.PASSING
        if "%" in phrase.text and phrase.numbers[1:]:
            return []
    may_compare = 0 < len(phrase.games) < phrase.text.count("%") and "this" in phrase.gloss
    values = (new for new in possible_terms(f"{topic} {phrase.text}") if not any(_covers(old, new) for old in found))
    return [
        Declaration(hints.FEE if isinstance(value, Fee) else hints.CLAIM, value, about, force)
        for value, about in product(values, [*_games_in(phrase), *[{}] * may_compare])
    ]


def _covers(found: Declaration, value: Claim | Fee) -> bool:
    """One that is loosely said of a setting may be meant of the whole game."""
    if found.force is Force.LOOSE and SETTINGS & found.about.keys():
        return False
    if isinstance(value, Fee):
        return bool(found.value == value)
    if isinstance(found.value, Fee):
        return value.high == 1 - found.value.share
    return isinstance(found.value, Claim) and found.value.nearest(value.high) == value.high


def _grids(phrase: Phrase) -> Iterator[Declaration]:
    """In a wordy sentence, a count that only one game has is still plain. Tiles and an area may be any game's."""
    has_cue = _speaks_of_the_grid(phrase)
    counts = terms.draw_in(phrase) | (phrase.counts if has_cue else {})
    is_ours = phrase.games or counts.keys() & words_of("hazards")
    is_plain = is_ours or not (phrase.has_a_name or phrase.unknown > _PLAINLY) or _is_bare(phrase)
    games = [game for game in GAMES.values() if not phrase.games or any(map(game.goes_by, phrase.games))]
    for game in games if counts or has_cue else ():
        for axis, value in game.grid_in(counts, phrase.concepts * has_cue).items():
            force = Force.PLAIN if is_plain or not (AXES[axis].default or "area" in counts) else Force.LOOSE
            yield Declaration(axis, value, {hints.GAME: game.name}, force)


def _speaks_of_the_grid(phrase: Phrase) -> bool:
    """A count of tiles or balls does in a heading or a field, or beside a word for the board or the draw."""
    if re.search(r"(?i)remaining \d|never drawn|[x×] ?\d+\)? ?[=/x×]", phrase.text):  # what is left, or a product
        return False
    is_titled = phrase.games and phrase.unknown <= _PLAINLY and not phrase.has("opened")
    has_a_cue = _OF_THE_GRID.search(phrase.gloss) or _BESIDE_GRID.search(phrase.text)
    return bool(is_titled or has_a_cue) or _is_bare(phrase)


def _is_bare(phrase: Phrase) -> bool:
    """Whether it is little but its counts, and is not about what a player does."""
    speaks_of_play = phrase.has(*words_of("play")) or not phrase.ranged.isdisjoint(words_of("things"))
    is_odd = phrase.counts.get("area", 25) not in _SQUARES or (phrase.has_a_name and phrase.text.endswith("."))  # 24x7
    return phrase.unknown <= (0 if is_odd else 1) and not speaks_of_play


def _other_terms(phrase: Phrase) -> Iterator[Declaration]:
    found: dict[str, Any] = dict(filter(None, [terms.limit_in(phrase)]))
    if terms.speaks_of_fee(phrase):
        found[hints.FEE] = terms.fee_in(phrase)
    elif not found and phrase.unknown <= _PLAINLY:
        found = {fact: value for fact, finder in _FINDERS.items() if (value := finder(phrase))}
        if (stake := terms.stake_in(phrase)) and not terms.names_a_prize(phrase):
            found[hints.PER if phrase.pays else hints.PRICE] = stake
    for fact, value in found.items():
        is_implied = fact == hints.PER and not phrase.has("stake", "cost")  # "Win for only $5"
        is_vague = phrase.unknown > (0 if is_implied else 1 if fact == hints.PRICE else _PLAINLY)
        is_loose = is_vague or (fact == hints.FEE and (phrase.has("tax") or phrase.has_a_name))
        yield from (
            Declaration(fact, value, about, Force.LOOSE if is_loose else Force.PLAIN) for about in _about(phrase)
        )
