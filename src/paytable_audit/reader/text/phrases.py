"""What a header, heading or label says: "After 3 gems", "16 rows, high risk", "Full clear"."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache

from paytable_audit.games import GAMES
from paytable_audit.games.axes import LAST, MODE, UNNAMED
from paytable_audit.model.patterns import pattern
from paytable_audit.reader.text.numbers import CURRENCY, tidy
from paytable_audit.reader.text.vocabulary import (
    COUNTED,
    MARK,
    NUMBER,
    PAYING,
    TITLES,
    WORD,
    Token,
    concept_of,
    grammar,
    subject_of,
    tokens,
    words_of,
)

_NAMES = {game.title.lower(): game.name for game in GAMES.values() if game.titles}
_BRACKETS = pattern(r"\([^()]*\)|\[[^\[\]]*\]")
_CLAUSE = pattern(r"[,;|/()\[\]]| [-–—·] |\d\S*")
_AFTER_NUMBER = frozenset({"st", "nd", "rd", "th", "º", "o", "e", "hidden", "random", "total"})
_BEFORE_NUMBER = frozenset({":", "=", "#", "no", "nr", "is"})
_BETWEEN_CHOICES = frozenset({*"-–—~,/&", "or", "ou", "oder", "and", "to", "through", "bis", "a"})
COUNTABLE = COUNTED | {"columns"}  # which is no setting, but gives a tower its odds
_BOUNDS = frozenset({"up_to", "max", "min"})
_PLAIN = frozenset({"all", "max", "chance", "fair", "actual", "filler", "rtp", "return", *PAYING})


@dataclass(frozen=True)
class Phrase:
    text: str
    tokens: tuple[Token, ...]
    gloss: str  # for patterns to match: `RTP with #3 MINES is 99 %`. Known words are their concepts, in capitals
    concepts: tuple[str, ...]  # those that no number is attached to, in order
    counts: dict[str, int]  # "3 mines"
    ranged: frozenset[str]  # concepts given as a range or a choice: "Mines 1–8"
    numbers: tuple[str, ...]  # those attached to no concept
    unknown: int  # words outside the vocabulary
    mode: str | None  # "High risk", "Mode: Degen"

    def has(self, *concepts: str) -> bool:
        return not self._distinct.isdisjoint(concepts)

    @cached_property
    def _distinct(self) -> frozenset[str]:
        return frozenset(self.concepts)

    @cached_property
    def pays(self) -> bool:
        return not PAYING.isdisjoint(self.concepts)

    @cached_property
    def has_a_name(self) -> bool:
        """Whether it has a proper name that we do not know, and so may speak of some other product."""
        words = re.findall(r"[^\W\d]+", self.text)
        names = [at for at, word in enumerate(words) if word.istitle() and concept_of(word.lower()) == WORD]
        return any(names) and len(words[names[-1]]) > 2

    @cached_property
    def axes(self) -> list[str]:
        """What a column with this header may count or name, in the order of the words."""
        return list(dict.fromkeys(concept for concept in self.concepts if concept in COUNTED or concept == MODE))

    @cached_property
    def settings(self) -> dict[str, int | str]:
        """All that it says of which bets are meant."""
        found: dict[str, int | str] = {word: count for word, count in self.counts.items() if word in COUNTED}
        if "after" in self.counts:
            found["after"] = self.counts["after"]
        if self.mode:
            found[MODE] = self.mode
        if depth := self._depth:
            found["depth"] = depth
        return found

    @property
    def _depth(self) -> int | str | None:
        """ "First pick" and "full clear" name a rung."""
        about_steps = self.has(*words_of("steps"))
        if self.has("first") and (about_steps or self.pays):
            return 1
        is_bare = _PLAIN.issuperset(self.concepts) and not self.counts and self.unknown <= 1
        return LAST if self.has("all") and (about_steps or is_bare) else None

    @cached_property
    def games(self) -> list[str]:
        """The games that it names. A title such as "Tower" outweighs a word such as "mines", which may be counted."""
        return list(self.titles)

    @cached_property
    def titles(self) -> dict[str, str]:
        """The word that names each of them. In a claim, "Mines" with a capital counts nothing."""
        found = [token for token in self.tokens if token.concept in TITLES and token.concept in self.concepts]
        if found:
            capitals = re.findall(r"\w+", self.text) if "%" in self.text or self.has("rtp", "edge") else []
            proper = [token for token in found if token.concept not in COUNTED or token.text.title() in capitals]
            return {subject_of(token) or "": token.text for token in proper or found}
        if re.match(r"SLOT\b.*\bRTP.*%", self.gloss) and not self.counts:
            return {self.tokens[0].text: self.tokens[0].text}  # "Slots: RTP 96%"
        return {_NAMES[name]: name} if (name := self.text.lower()) in _NAMES else {}  # "Diamonds" counts no gems

    @cached_property
    def half(self) -> str | None:
        """The end at which a half board starts, if this says so: "edge to centre", "left half"."""
        words = [each.concept for each in self.tokens if each.concept in ("centre", "outer") or each.text == "edge"]
        ends = ["centre" if word == "centre" else "edge" for word in words]
        if "%" in self.text and not self.has("centre", "outer"):
            return None  # a house edge
        if len(set(ends)) == 2 or (ends and (self.has("half") or (self.has("slot") and not self.unknown))):
            return ends[0]
        side = re.search(r"(?i)\b(left|right)[- ]half(?!.*mirrors)", self.text)
        return side and {"left": "edge", "right": "centre"}[side[1].lower()]


@lru_cache(maxsize=8192)
def read_phrase(text: str) -> Phrase:
    text = tidy(text[:2000])
    found = _compounded(tokens(text))
    counts, ranged, used = _attached(found)
    rest = [token for at, token in enumerate(found) if at not in used]
    return Phrase(
        text=text,
        tokens=tuple(found),
        gloss=" ".join("#" * (at in used and token.concept == NUMBER) + token.gloss for at, token in enumerate(found)),
        concepts=tuple(token.concept for token in rest if token.concept[0] != "#"),
        counts=counts,
        ranged=frozenset(ranged),
        numbers=tuple(token.text for token in rest if token.concept == NUMBER),
        unknown=sum(token.concept == WORD and len(token.text) > 1 for token in rest),
        mode=_mode(text) if any(token.concept in (MODE, "grade") for token in found) else None,
    )


def _compounded(found: list[Token]) -> list[Token]:
    """Join words that mean one thing together. "Number of" adds nothing to a counted word."""
    rules = grammar()
    counts_something = any(token.concept in COUNTED and token.concept not in words_of("tallied") for token in found)
    joined: list[Token] = []
    for token in found:
        if token.text in rules.letters and len(found) <= 5 and not (joined and joined[-1].concept == NUMBER):
            token = Token(rules.letters[token.text], token.text)
        if joined and (concept := rules.compounds.get(frozenset((joined[-1].concept, token.concept)))):
            joined[-1] = Token(concept, f"{joined[-1].text} {token.text}")
        elif token.concept != "count" or not counts_something:
            joined.append(token)
    return joined


def _attached(found: list[Token]) -> tuple[dict[str, int], set[str], set[int]]:
    """Attach each whole number to the word that it counts. Also returns the ranges, and the positions used."""
    counts: dict[str, int] = {}
    ranged: set[str] = set()
    used: set[int] = set()
    for at in (at for at, token in enumerate(found) if token.text.isdecimal()):
        if area := _area_at(found, at):
            counts["area"] = area
            used.update((at, at + 1, at + 2))
        value = None if at in used else _count_at(found, at)
        if value is None or not (words := _counted_by(found, at, used)):
            continue
        concept = found[words[0]].concept
        if _is_one_of_several(found, at, words[0]) or counts.setdefault(concept, value) != value:
            ranged.add(concept)
        else:
            used.update((at, *words))
    return {concept: value for concept, value in counts.items() if concept not in ranged}, ranged, used


def _at(found: list[Token], at: int) -> Token:
    return found[at] if 0 <= at < len(found) else Token("", "")


def _count_at(found: list[Token], at: int) -> int | None:
    """The whole number at a position, unless it is a percentage, a multiplier or money."""
    text = _at(found, at).text
    around = {_at(found, at - 1).text, _at(found, at + 1).text}
    return int(text) if text.isdecimal() and len(text) <= 6 and not around & {"%", "x", "×", *CURRENCY} else None


def _area_at(found: list[Token], at: int) -> int | None:
    """25 in `5×5`."""
    sides = _at(found, at).text, _at(found, at + 2).text
    if _at(found, at + 1).text in ("x", "×", "х", "by") and all(side.isdecimal() and len(side) < 3 for side in sides):
        return int(sides[0]) * int(sides[1]) if min(map(int, sides)) > 2 else None
    return None


def _counted_by(found: list[Token], at: int, used: set[int]) -> tuple[int, ...]:
    """The positions of the words that go with the number at `at`, the one that it counts first."""
    after = at + 1 + (_at(found, at + 1).text in _AFTER_NUMBER)
    before = at - 1
    while before > at - 3 and (_at(found, before).text in _BEFORE_NUMBER or _at(found, before).concept == "per_step"):
        before -= 1
    leading = _at(found, before).concept if before not in used else ""
    if _at(found, after).concept not in COUNTABLE:
        return (before,) if leading in COUNTABLE or leading == "out_of" else ()
    if leading in words_of("verbs") and _at(found, after).concept not in words_of("verbs"):
        is_its_own = leading == "after" and _at(found, after).concept not in words_of("things")  # "after 3 gems"
        return (after, before) if is_its_own else (before, after)
    if leading == "out_of" and before and _count_at(found, before - 1) is not None:  # "10 of 40 numbers"
        return (after,)
    has_own_number = _count_at(found, after + 1 + (_at(found, after + 1).text in _BEFORE_NUMBER)) is not None
    return (before,) if leading in COUNTED and has_own_number else (after,)


def _is_one_of_several(found: list[Token], number: int, word: int) -> bool:
    """ "Mines 1–8", "8, 12 or 16 rows", "up to 10 picks", "the last 20 draws"."""
    away = 1 if number > word else -1
    joiner = _at(found, number + away)
    if _at(found, number - 1).concept in _BOUNDS or _at(found, number - 1).text in ("than", "last", "past"):
        return True
    if joiner.text not in _BETWEEN_CHOICES or _count_at(found, number + 2 * away) is None:
        return False
    beyond = _at(found, number + 3 * away)
    beyond = _at(found, number + 4 * away) if beyond.text in (":", "=") else beyond
    return beyond.concept not in COUNTED or joiner.concept == "range"  # else it counts something of its own


def label_of(text: str) -> str:
    """A mode as it is keyed: lower case, less a word such as "risk" and any bracketed remark."""
    words = re.sub(r"[_:=]", " ", _BRACKETS.sub(" ", tidy(text))).split()
    for size in (3, 2, 1):
        for start in reversed(range(len(words) - size + 1)):
            if [token.concept for token in _compounded(tokens(" ".join(words[start : start + size])))] == [MODE]:
                del words[start : start + size]
    label = re.sub(r"(?i)[- ]?risk$", "", " ".join(words))
    return label.replace("İ", "i").lower().strip(" -–—,.") or UNNAMED


def _mode(text: str) -> str | None:
    """The one mode that a heading names: a known grade, or any word beside "risk"."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text)
    outside = _BRACKETS.sub(" ", text)
    if [token.concept for token in tokens(outside)] == [WORD]:
        return label_of(outside)  # "Mild (low risk)"
    for part in (outside, text):
        if modes := [mode for clause in _CLAUSE.split(part) if (mode := _mode_in(clause))]:
            return modes[0] if len(set(modes)) == 1 else None
    return None


def _mode_in(clause: str) -> str | None:
    words = re.sub("[:=]", " : ", clause).split()
    kinds = [_kind_of(word) for word in words]
    if "grade" in kinds:
        graded = [at for at, kind in enumerate(kinds) if kind in ("grade", "very")]
        is_several = not {"grade", "very", MARK}.issuperset(kinds[graded[0] : graded[-1]])
        return None if is_several else label_of(" ".join(words[graded[0] : graded[-1] + 1]))
    if MODE not in kinds or len(words) > 6 or kinds.count(WORD) > 1 + (":" in words):
        return None
    at = kinds.index(MODE)
    if ":" in words[at:]:  # "Mode: Degen"
        named = [word for word in words[words.index(":", at) + 1 :] if _kind_of(word) not in PAYING]
        return label_of(" ".join(named)) if 0 < len(named) <= 2 else None
    return label_of(words[at - 1]) if kinds[at - 1] in (WORD, "max", "min") and (at or len(words) == 2) else None


def _kind_of(word: str) -> str:
    """That of its first part, unless it ends in a participle: "low-risk" is a grade, and "hard-coded" is none."""
    return WORD if re.search(r"-\w{2,}ed$", word) else next((token.concept for token in tokens(word)), MARK)
