"""Text to tokens, with each known word or phrase replaced by its concept. The words are data, in words/."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from paytable_audit.games import GAMES
from paytable_audit.model.patterns import pattern

NUMBER, WORD, MARK = "#number", "#word", "#mark"
OTHER_GAME = "other_game"

COUNTED = frozenset(
    {
        word
        for game in GAMES.values()
        for axis in game.all_axes
        if not axis.is_mode and not axis.is_term
        for word in axis.words
    }
    - {"count", "after"}
)
"""Concepts that a whole number beside them counts."""

NAMED = frozenset(axis.concept for game in GAMES.values() for axis in game.all_axes if axis.is_mode)
"""Concepts whose values are words."""

_TITLED = Counter(concept for game in GAMES.values() for concept in game.titles)
TITLES = {word: game.name if _TITLED[word] == 1 else word for game in GAMES.values() for word in game.titles}
TITLES[OTHER_GAME] = OTHER_GAME
"""What each title names: a game or, where several games share it, the title itself."""

OTHER_MATTERS = ("unrelated", "promotion", "played")
PAYING = frozenset({"multiplier", "payout", "odds", "target"})

_CAMEL = pattern(r"(?<=[a-z]{2})(?=[A-Z])|^[ms]_(?=[a-zA-Z]{3})|^k(?=[A-Z][a-z])")  # and a member's prefix
_HAN = pattern("[\u4e00-\u9fff]")
_HYPHEN = pattern(r"(?<=[^\W\d_])-(?=[^\W\d_]{2})|(?<=\d)-(?=[^\W\d_]{3})")
_BRAND = pattern(r"\b([a-z]{3,})\d+(?= [^\W\d])")  # the digits of "Spin247 Mines" count nothing
_TOKEN = pattern(r"(\d+(?:[.,'’]\d+| \d{3}(?![\d.,]\d|\d))*(?:[.,]\d+)?)|([^\W\d_]+)|([^\s_'’])")
_ACCENTS = pattern("[\u0300-\u036f]")
_LONGEST_PHRASE = 5
_LONGEST_CAPTION = 100


class Token(NamedTuple):
    concept: str  # a key of words/en.toml, or NUMBER, WORD (an unknown one) or MARK
    text: str

    @property
    def gloss(self) -> str:
        if self.concept == NUMBER:
            return self.text.replace(" ", "'")
        return self.text if self.concept in (WORD, MARK, "filler") else self.concept.upper()


def subject_of(token: Token) -> str | None:
    """What a title is the title of. Games whose odds we do not know are told apart by their words."""
    return token.text if token.concept == OTHER_GAME else TITLES.get(token.concept)


def fold(text: str) -> str:
    """Without case, accents or full-width forms."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).replace("ı", "i")


class Grammar(NamedTuple):
    classes: dict[str, tuple[str, ...]]
    compounds: dict[frozenset[str], str]
    letters: dict[str, str]


@cache
def grammar() -> Grammar:
    rules = tomllib.loads((Path(__file__).with_name("words") / "_grammar.toml").read_text("utf-8"))
    compounds = {frozenset(pair): concept for concept, pairs in rules["compounds"].items() for pair in pairs}
    return Grammar({name: tuple(words) for name, words in rules["classes"].items()}, compounds, rules["letters"])


def words_of(name: str) -> tuple[str, ...]:
    """The concepts of one of the classes in words/_grammar.toml."""
    return grammar().classes[name]


class _Lexicon(NamedTuple):
    phrases: dict[tuple[str, ...], str]
    stems: dict[str, str]
    counting: dict[str, int]  # numbers written as words
    openers: frozenset[str]  # first words of phrases of several words


@cache
def _lexicon() -> _Lexicon:
    phrases: dict[tuple[str, ...], str] = {}
    stems: dict[str, str] = {}
    counting: dict[str, int] = {}
    files = sorted(Path(__file__).with_name("words").glob("??.toml"), key=lambda path: (path.stem != "en", path.stem))
    for path in files:  # where two languages share a word, the first keeps it
        concepts = tomllib.loads(path.read_text("utf-8"))
        counting |= {word: number for number, word in enumerate(concepts.pop("counting", ()), 1)}
        for concept, entries in concepts.items():
            for entry in entries:
                text = fold(entry.rstrip("*"))
                words = (text,) if text.isalpha() else tuple(match[0] for match in _TOKEN.finditer(text))
                if entry.endswith("*") and len(words) == 1:
                    stems.setdefault(words[0], concept)
                else:
                    phrases.setdefault(words, concept)
    return _Lexicon(phrases, stems, counting, frozenset(words[0] for words in phrases if len(words) > 1))


@lru_cache(maxsize=16384)
def concept_of(word: str) -> str:
    lexicon = _lexicon()
    if concept := lexicon.phrases.get((word,)):
        return concept
    if not word[:1].isalpha():
        return NUMBER if word[:1].isdecimal() else MARK
    stems = (lexicon.stems.get(word[:end]) for end in range(min(len(word), 24), 2, -1))
    return next(filter(None, stems), WORD)


def tokens(text: str) -> list[Token]:
    text = _BRAND.sub(lambda name: name[0] if concept_of(name[1]) != WORD else name[1], _spaced(text))
    return list(_tokens([match[0] for match in _TOKEN.finditer(_HYPHEN.sub(" ", text))]))


def _spaced(text: str) -> str:
    """Folded, with a space between the words of a program's name, and around known words that are written without."""
    text = fold(_CAMEL.sub(" ", text))
    return text if text.isascii() else _unspaced_words().sub(r" \g<0> ", text)


@cache
def _unspaced_words() -> re.Pattern[str]:
    words = [word for word, *_ in _lexicon().phrases if _HAN.match(word)]
    return re.compile("|".join([*sorted(words, key=len, reverse=True), "[a-z]+(?=[\u4e00-\u9fff])"]))


def _tokens(words: list[str]) -> Iterator[Token]:
    lexicon, at = _lexicon(), 0
    while at < len(words):
        phrase = _longest_phrase(words, at)
        concept = lexicon.phrases[phrase] if phrase else concept_of(words[at])
        if concept == "percent":
            yield Token(MARK, "%")
        elif not phrase and words[at] in lexicon.counting and _is_counted(words, at + 1):
            yield Token(NUMBER, str(lexicon.counting[words[at]]))
        else:
            yield Token(concept, " ".join(phrase) or words[at])
        at += len(phrase) or 1


def _is_counted(words: list[str], at: int) -> bool:
    """Whether a number that is spelt out counts the word at `at`: "three mines", "one per cent"."""
    concepts = concept_of("".join(words[at : at + 1])), _lexicon().phrases.get(tuple(words[at : at + 2]))
    return concepts[0] in COUNTED or "percent" in concepts


def _longest_phrase(words: list[str], at: int) -> tuple[str, ...]:
    """A known phrase of several words. One that ends in a digit, as "to 1" does, must not be counting something."""
    lexicon = _lexicon()
    for end in range(min(at + _LONGEST_PHRASE, len(words)), at + 1, -1) if words[at] in lexicon.openers else ():
        phrase, following = tuple(words[at:end]), "".join(words[end : end + 1])
        endings = (")",) if phrase[0] == ":" else ("", ")", ".", ",")
        is_count = (phrase[-1].isdecimal() or phrase[-1] in lexicon.counting) and following not in endings
        if phrase in lexicon.phrases and not is_count:
            return phrase
    return ()


def mentions_payouts(text: str) -> bool:
    """Whether a page of text, or a name, is worth a closer look."""
    telling = {*TITLES, *PAYING, *(concept for game in GAMES.values() for sign in game.signs for concept in sign)}
    telling = (telling | {"grade"}) - {OTHER_GAME, "step", "chance", "choice"}
    words = set(re.findall(r"[^\W\d_]+", _spaced(text)))
    return bool(re.search(r"\d ?[x×X]|[x×X] ?\d", text)) or any(concept_of(word) in telling for word in words)


def names_payouts(text: str) -> bool:
    """Whether text has a word for a multiplier, a payout table or one of the games: a stricter test."""
    telling = {*TITLES, "multiplier"} - set(words_of("everyday"))
    words = set(re.findall(r"[^\W\d_]+", _spaced(text)))
    return any(word.startswith(("payout", "paytable")) or concept_of(word) in telling for word in words)


def is_silent(text: str) -> bool:
    """Whether a paragraph has no word that could declare anything. Most of a long document is passed over by this."""
    concepts = set(map(concept_of, re.findall(r"[^\W\d_]+", _spaced(text))))
    return len(text) > _LONGEST_CAPTION and "%" not in text and concepts.issubset((WORD, *words_of("idle")))
