"""What one sentence or field declares, as opposed to what it mentions in passing."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from paytable_audit.games import GAMES
from paytable_audit.games.axes import MODE
from paytable_audit.games.base import Ladder
from paytable_audit.model.document import Cell
from paytable_audit.reader import hints
from paytable_audit.reader.text import terms
from paytable_audit.reader.text.cells import Kind, kind_of
from paytable_audit.reader.text.claims import SUBJECTS, find_claim
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.vocabulary import NUMBER, words_of

SETTINGS = frozenset(axis.concept for game in GAMES.values() for axis in game.axes)
"""Concepts that say which bets a declaration is about."""

_DEPTHS = frozenset(game.run_axis.concept for game in GAMES.values() if isinstance(game, Ladder) and game.run_axis)
_SENTENCE = re.compile(
    r"(?<=[$€£]\d\.)\s+|(?<=[$€£]\d\d\.)\s+|(?<=[^\W\d]{3}[.!?])\s+|(?<=[x×)\d][.!?])\s+(?=[^\W\d])|(?<=%[.!?])\s+"
    r"|(?<=\d\d[.!?])\s+(?=\d+ [^\W\d])|(?<=[。！？])"
)
_REMARK = re.compile(r" ?\([^()]*\)")
_NO_STATEMENT = re.compile(  # a question, code that is commented out, or the name of a picture
    r"^(?!Did you know).*[?？]$|^(?:\w+ )+\w+ = \S+;$|\w\.(?:png|jpe?g|svg|webp|gif)$"
)
_CLAUSE = re.compile(r"[,;|] | [-–—·•] | (?:and|but|while|plus) ")
_SQUARES = frozenset(side * side for side in range(3, 11))
_PLAINLY = 3  # unknown words; a clause with more is believed only where no plainer one speaks


class Declaration(NamedTuple):
    fact: str
    value: Any  # None for a fee that is stated but cannot be applied
    about: dict[str, int | str]  # the game and the settings that it names
    is_plain: bool = True


def sentences(text: str) -> list[str]:
    return _SENTENCE.split(text[:20_000])


def is_in_passing(phrase: Phrase) -> bool:
    """An example, a record, live statistics, rakeback or the like."""
    return phrase.has("mention", "example", "promotion", "played")


@lru_cache(maxsize=4096)
def declared_in(sentence: str, topic: str = "") -> tuple[Declaration, ...]:
    """`topic` is the word of a claim that an earlier line left open: "What is the RTP?"."""
    phrase = read_phrase(sentence)
    if _NO_STATEMENT.search(sentence):
        return ()
    if not phrase.has(*words_of("declaring")) and all(t.concept != NUMBER for t in phrase.tokens):
        return ()
    scale = terms.scale_in(phrase)  # which is mostly given by an example
    kept = _without_mentions(sentence)
    phrase = read_phrase(", ".join(kept))
    others = [Declaration(hints.SCALE, scale, {})] if scale else _other_terms(phrase)
    return (*_claims(kept, topic), *_grids(phrase), *others, *_step_chances(phrase))


def _step_chances(phrase: Phrase) -> Iterator[Declaration]:
    """ "Easy: 2 of 3 tiles are safe", "Hard: 3 tiles, 2 bombs"."""
    is_of_passing = phrase.has("safe", "chance") or "safe" in phrase.counts
    stated = terms.ratio_in(phrase) if is_of_passing and not phrase.has(*words_of("hazards")) else None
    if phrase.mode and (chance := terms.row_chance_in(phrase) or stated):
        yield Declaration(hints.CHANCE, chance, {MODE: phrase.mode})


def _without_mentions(sentence: str) -> list[str]:
    """Its clauses, less what it says in passing. An example runs on until the sentence returns to a game by name."""
    kept, in_example = [], False
    games = read_phrase(_REMARK.sub("", sentence)).games
    sentence = _REMARK.sub(lambda remark: "" if _is_aside(remark, games) else remark[0], sentence)
    for clause in _CLAUSE.split(sentence):
        phrase = read_phrase(clause)
        in_example = in_example and not (phrase.games and not phrase.counts)
        turn = next((token.text for token in phrase.tokens if token.concept == "example"), None)
        if turn and not in_example:  # "a 99% RTP that is higher than most" has made its claim by then
            phrase = read_phrase(clause := clause[: max(clause.lower().find(turn.split()[0]), 0)])
        if clause and not in_example and not is_in_passing(phrase):
            kept.append(clause)
        in_example = in_example or turn is not None
    return kept


def _is_aside(match: re.Match[str], games: list[str]) -> bool:
    """One that closes a label, as in "RTP (24h): 96%", is no aside: it says what the figure is."""
    remark = read_phrase(match[0])
    if match.string[match.end() :].startswith(":") and remark.has("mention"):
        return False
    return is_in_passing(remark) or bool(games and set(remark.games) - set(games))


def _about(phrase: Phrase) -> Iterator[dict[str, int | str]]:
    settings = {word: value for word, value in phrase.settings.items() if word in SETTINGS}
    for game in phrase.games or [""]:
        yield {hints.GAME: game, **settings} if game else settings


def _claims(clauses: list[str], topic: str) -> Iterator[Declaration]:
    """One claim, or one for each clause that has a figure: "99% with 3 mines and 97% with 6"."""
    whole = read_phrase(", ".join(clauses))
    parts = _by_figure(clauses) if whole.text.count("%") > 1 else []
    if not any(about for part in parts for about in _about(part)):
        parts = [whole]
    for part in parts:
        subject = next((token.text for token in part.tokens if token.concept in SUBJECTS), None)
        if not subject and topic and part.unknown <= 2 and not part.has("chance", "fee", "stake"):
            part = read_phrase(f"{topic} {part.text}")
        topic = subject or topic
        if (claim := find_claim(part.tokens)) and (part.games or not part.has("slot")):  # "slots return 96%"
            is_plain = part.unknown <= (_PLAINLY if part.has("rtp", "edge") else 1) and not part.ranged
            yield from (Declaration(hints.CLAIM, claim, about, is_plain) for about in _about(part))


def _by_figure(clauses: list[str]) -> list[Phrase]:
    parts, waiting = [], []
    for clause in clauses:
        waiting.append(clause)
        if "%" in clause:
            parts.append(read_phrase(", ".join(waiting)))
            waiting = []
    return parts


def _grids(phrase: Phrase) -> Iterator[Declaration]:
    """A count of tiles or balls is the grid in a heading or a field, or beside a word for the board or the draw."""
    if any(word.text == "remaining" and after.concept == NUMBER for word, after in pairwise(phrase.tokens)):
        return
    is_about_play = phrase.has(*words_of("play")) or not phrase.ranged.isdisjoint(words_of("things"))
    is_odd_area = "area" in phrase.counts and phrase.counts["area"] not in _SQUARES  # "24x7", "16x16"
    is_plain = phrase.unknown <= (0 if is_odd_area else 1) and not is_about_play
    counts = phrase.counts if is_plain or _has_cue(phrase) else {}
    concepts = phrase.concepts if is_plain or _has_cue(phrase) else ()
    counts = terms.numbering_in(phrase) | terms.draw_in(phrase) | counts
    for game in GAMES.values() if counts or concepts else ():
        if not phrase.games or any(map(game.goes_by, phrase.games)):
            for axis, value in game.grid_in(counts, concepts).items():
                yield Declaration(axis, value, {hints.GAME: game.name}, is_plain or "area" not in phrase.counts)


def _has_cue(phrase: Phrase) -> bool:
    found = phrase.tokens
    for at in (at for at, token in enumerate(found) if token.concept == NUMBER):
        near = found[max(at - 3, 0) : at + 4]
        if any(token.concept in words_of("grid") or token.text in ("grid", "among") for token in near):
            return True
    if "out_of" in phrase.counts and phrase.has(*words_of("things")):
        return True  # "up to 10 numbers from 40"
    return bool(phrase.games) and phrase.unknown <= _PLAINLY and not phrase.has("opened")


def _other_terms(phrase: Phrase) -> Iterator[Declaration]:
    found: dict[str, Any] = dict(filter(None, [terms.limit_in(phrase)]))
    if terms.speaks_of_fee(phrase):
        found[hints.FEE] = terms.fee_in(phrase)
    elif not found and phrase.unknown <= _PLAINLY:
        stake = None if terms.names_a_prize(phrase) else terms.stake_in(phrase)
        unit: dict[str, Any] = {hints.PER: stake, hints.PAYS: terms.pays_in(phrase)}
        unit |= {hints.FLOOR: terms.floor_in(phrase), hints.TICKETS: terms.tickets_in(phrase)}
        found = {fact: value for fact, value in unit.items() if value}
    for fact, value in found.items():
        is_plain = phrase.pays if fact == hints.PER else phrase.unknown <= _PLAINLY
        yield from (Declaration(fact, value, about, is_plain) for about in _about(phrase))


def is_field(name: Cell, value: Cell) -> bool:
    """Whether two cells side by side are a fact's name and its value."""
    if kind_of(name) is not Kind.TEXT or kind_of(value) in (Kind.LIST, Kind.BLANK):
        return False
    said, held = read_phrase(name.text), read_phrase(value.text)
    if said.settings or said.numbers or not said.concepts:
        return False
    if kind_of(value) is Kind.TEXT and not any(map(str.isdigit, value.text)):
        return bool(said.concepts == ("game",) and held.games) or bool(said.concepts == (MODE,) and held.mode)
    if held.has(*SUBJECTS) or (held.settings.keys() & (SETTINGS | _DEPTHS)):
        return False
    if said.has("max", "min") and said.axes and not said.pays and kind_of(value) is Kind.WHOLE:
        return True  # "Max picks, 10"
    both = read_phrase(f"{name.text}: {value.text}")
    return bool(declared_in(both.text) or both.counts.keys() & (SETTINGS - _DEPTHS))
