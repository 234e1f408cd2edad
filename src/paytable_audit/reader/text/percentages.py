"""Every proportion in a sentence may be a return, an edge or a fee, however the sentence is worded.

Nothing rests on these readings. They find what must be asked about if the verdict turns on it.
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations

from paytable_audit.games.names import in_digits
from paytable_audit.model.patterns import pattern
from paytable_audit.model.table import Claim, ClaimKind, Fee
from paytable_audit.reader.text.numbers import CURRENCY, scan
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.terms import is_included
from paytable_audit.reader.text.vocabulary import concept_of

_RETURNS, _FEES, _WINS = ("rtp", "return", "back"), ("fee", "tax", "keeping"), ("payout", "profit", "multiplier")
_CHANCES = ("chance", "danger")
_IN_FIGURES = {
    r"\bninety[ -](?=\d\b)": "9",
    r"\bninety\b": "90",
    r"(?<!per )\b(?:cents?|pence|penny|pennies|percentage points?)\b|(?<=\d)p\b|(?<=\d) hundredths?": " %",
    r"\b(?:a|(?:a )?single) +(?=%)": "1 ",
    r"\b(?:(?:a|1) )?hundred\b": "100",
    r"\btwenty\b": "20",
    r"\bfifty\b": "50",
    r"\b(?:tenth|dime)\b": "10%",
    r"\b(?:twentieths?|nickel)\b": "5%",
    r"\bfiftieth\b": "2%",
    r"\bhundredth\b": "1%",
}
_OF_A_CHANCE = pattern(r"(?:CHANCE|DANGER)(?: \S+){0,3} \d\S* %|\d\S* %(?: \S+)? (?:CHANCE|DANGER)")
_UNCOUNTED = r"(?:(?<!\S)|OUT_OF #)"  # before a number that counts no mines or rows
_LONGEST_FIELD = 4  # tokens
_MOST_AMOUNTS = 4
_HALF, _MOST = Fraction(1, 2), Fraction(11, 10)
_WIDEST_EDGE = Fraction(3, 20)  # where no word says that it is one


def in_figures(sentence: str) -> str:
    """With "ninety-nine cents" as 99%, "a twentieth" as 5%, and so on."""
    text = in_digits(sentence)
    for words, figure in _IN_FIGURES.items():
        text = re.sub(words, figure, text)
    return text


def possible_terms(sentence: str) -> Iterator[Claim | Fee]:
    phrase = read_phrase(in_figures(sentence))
    if phrase.has(*_CHANCES) and not (phrase.has(*_RETURNS, *_FEES, "edge") or _names_wins(phrase)):
        return
    for share in _percentages(phrase) or filter(_is_near_an_end, _other_proportions(phrase)):
        if _may_be_the_return(phrase, share):
            yield Claim(ClaimKind.EXACT, max(share, 1 - share), max(share, 1 - share))
        if share < 1 and _may_be_a_fee(phrase, share) and not is_included(phrase):
            yield Fee(min(share, 1 - share), on_profit=phrase.has("profit"))


def is_about_play(phrase: Phrase) -> bool:
    words = (*_RETURNS, *_FEES, "edge", "stake", "game", "house", "fair")
    return bool(phrase.games) or phrase.has(*words) or _names_wins(phrase)


def keeps_part_of_wins(phrase: Phrase) -> bool:
    """Said of stakes, "the house keeps 5%" is an edge. Said of wins, it may as well be a fee."""
    edges = (token.text.split()[-1] for token in phrase.tokens if token.concept == "edge")
    return _names_wins(phrase) and any(concept_of(word) == "keeping" for word in edges)


def _is_near_an_end(share: Fraction) -> bool:
    return 0 < min(share, 1 - share) <= _WIDEST_EDGE


def _names_wins(phrase: Phrase) -> bool:
    others = ("won", "winning", "table", "chart", "sum", "amount", "figure", "figures", "shown", "listed", "printed")
    return phrase.has(*_WINS, "below") or any(token.text in others for token in phrase.tokens)


def _values(numbers: list[str]) -> list[Fraction]:
    choices = ((max if re.search(r",\d{3}$", text) else min, scan(text)) for text in numbers)
    return [Fraction(choose(numeral.readings)) for choose, numeral in choices if numeral]


def _percentages(phrase: Phrase) -> list[Fraction]:
    """Less those of a chance, or of something else: "5% opacity"."""
    gloss = re.sub(r"(?<!\d )% (\d\S*)", r"\1 %", phrase.gloss) if re.search(r"%\d", phrase.text) else phrase.gloss
    numbers = re.findall(r"(\d\S*) %(?! UNRELATED)", _OF_A_CHANCE.sub("", gloss))
    return [value / 100 for value in _values(numbers) if value]


def _other_proportions(phrase: Phrase) -> Iterator[Fraction]:
    """Such as "0.97", "payback: 97", "300 basis points", "$3 of every $100" and "97/3"."""
    values = _values(re.findall(rf"{_UNCOUNTED}(\d\S*)", phrase.gloss))
    if "%" in phrase.text or len(values) > _MOST_AMOUNTS or phrase.has(*_CHANCES, "min", "max", "up_to"):
        return
    yield from (_alone(phrase, value) for value in values if is_about_play(phrase))
    amounts = _values(re.findall(rf"[{CURRENCY}] (\d\S*)", phrase.gloss))
    for part, whole in permutations(filter(None, values), 2):
        is_round = len(values) == 2 and len(str(whole).rstrip("0")) == 1 and (whole == 1 or whole >= 10)
        is_a_part = part > whole * _HALF or part in amounts or (whole == 100 and " in " in phrase.text)
        if (is_round and is_a_part) or phrase.has(*_FEES) or keeps_part_of_wins(phrase):
            yield part / whole
        if f"{part}/{100 - part}" in phrase.text:
            yield part / 100


def _alone(phrase: Phrase, value: Fraction) -> Fraction:
    """The proportion that one number may be. 0 where it is a multiplier, as in "slot 4: payout 0.9"."""
    if phrase.has("basis_points"):
        return value / 10_000
    if "percentage" in phrase.text or (value > 50 and phrase.has(*_RETURNS)):
        return value / 100
    is_a_multiplier = not phrase.has(*_RETURNS) and bool(phrase.settings or re.search(r"\d [x×]", phrase.gloss))
    is_likely = value > _HALF and len(phrase.tokens) > _LONGEST_FIELD and not is_a_multiplier
    return value if is_likely or phrase.has(*_FEES, "edge", "losing", "house") else Fraction()


def _may_be_the_return(phrase: Phrase, share: Fraction) -> bool:
    if share >= _HALF:
        return share <= _MOST and (share >= 1 - _WIDEST_EDGE or phrase.has(*_RETURNS, *_WINS))
    return phrase.has("edge") or (share <= _WIDEST_EDGE and not phrase.has("fee", "tax", "rtp"))


def _may_be_a_fee(phrase: Phrase, share: Fraction) -> bool:
    """A large share may be what is left of a win: "you receive 95% of the listed payout"."""
    is_the_edge = phrase.has("rtp", "edge") and not keeps_part_of_wins(phrase)
    if share >= _HALF:
        is_of_the_stake = phrase.has("stake") and not phrase.has("multiplier")
        is_a_return = is_the_edge or is_of_the_stake or phrase.has(*_RETURNS, *_CHANCES, "fair", "losing")
        return share >= 1 - 2 * _WIDEST_EDGE and _names_wins(phrase) and not is_a_return
    signs = (share <= _WIDEST_EDGE and _names_wins(phrase) and not phrase.has("losing"), phrase.has("keeping"))
    return phrase.has("fee", "tax") or (all(signs) if is_the_edge else any(signs))
