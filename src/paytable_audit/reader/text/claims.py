"""Advertised returns, from a flag, a site file or a sentence. The patterns are over a phrase's gloss."""

import re
from decimal import Decimal
from fractions import Fraction

from paytable_audit.model.display import quoted
from paytable_audit.model.patterns import pattern
from paytable_audit.model.place import Location
from paytable_audit.model.table import Claim, ClaimKind
from paytable_audit.reader.text.numbers import scan
from paytable_audit.reader.text.phrases import Phrase, read_phrase

SUBJECTS = {"rtp": Fraction(1, 4), "return": Fraction(1, 2), "edge": Fraction(2, 5)}
"""The words that a claim is made with, the surest first, each with the least return that it may give."""

_MOST = Fraction(11, 10)
_JOINER = "(?:[-–—~]|RANGE|UP_TO|and|a|e|y|et|und|ile|al)"
_FIGURE = (
    rf"(?<!\S)(?P<figure>(?:(?<!\d )% )?#?(?P<one>\d\S*+)(?: %)?+(?: {_JOINER} (?:% )?(?P<other>\d\S*+)(?: %|$))?)"
)
_IN_PERCENT = rf"(?=% \d|#?\d\S*(?: {_JOINER} \S+)? %)"
_FIELD = rf"^(?:\S+ )*?SUBJECT(?: \W)*? {_FIGURE}$"  # RTP: 0.99
_WORDINGS = (
    rf"{_FIGURE} SUBJECT\b(?! [:=])",  # a 99% RTP
    rf"\bSUBJECT(?: (?!EDGE|CHANCE|FEE)\S+){{0,10}}? {_IN_PERCENT}{_FIGURE}(?! OUT_OF the EDGE)",  # returns 99%
    rf"{_FIGURE}(?! OUT_OF the)(?: (?:OUT_OF|[^\WA-Z\d]+)){{0,3}} SUBJECT\b",  # 99% theoretical RTP
    _FIELD,
)
_ALONE = pattern(rf"(?![-−]|.* e )(?:(?:UP_TO|RTP|EDGE|\W) )*?{_FIGURE}(?: (?:UP_TO|PER_STEP|RTP|EDGE|\W))*")
_OUTDATED = pattern(r"\bCHANGED\b.*\bRANGE(?= \d)|(?<!\S)\d.*\bCHANGED(?= \d\S* %)")  # raised from 95% to; 95%, now
_ANY_EDGE = pattern(r"(?i)(?<!house.)(?<!house)(?:edge|margin(?!\D*0\.[01]))")  # of a board or a page
_AT_MOST = pattern(r"\bUP_TO(?: \S+){0,2} $")
_AT_BEST = pattern(r"\b(?:MAX RTP|RTP MAX|MIN EDGE|EDGE STEP|kadar)\b")


def parse_claim(text: str, edge: bool = False, location: Location | None = None) -> Claim:
    """A claim that stands alone: `99%`, `0.99`, `96-99%`, `up to 99%`, `98% per step`."""
    phrase = read_phrase(re.sub(r"(?<!\d)\.(?=\d)", "0.", text))
    match, edge = _ALONE.fullmatch(phrase.gloss), edge or phrase.has("edge")
    if match and _values(match)[bool(match["other"]) :] and (claim := _claim(match, edge, location)):
        return claim
    example = "1%, 0.01 or 1-4%" if edge else "99%, 0.99, 96-99% or up to 99%"
    raise ValueError(f"{quoted(text)} is not {'a house edge' if edge else 'a return'}; write it like {example}")


def topic_of(phrase: Phrase) -> str:
    """Its first word for a return or an edge."""
    return next((token.text for token in phrase.tokens if token.concept in SUBJECTS), "")


def find_claim(phrase: Phrase) -> Claim | None:
    """The claim made in one clause. A bare number after "returns", "edge" or "margin" may be anything."""
    for subject in filter(phrase.has, SUBJECTS):
        gloss = _OUTDATED.sub(subject.upper(), phrase.gloss)
        may_be_bare = subject == "rtp" or (subject == "edge" and not _ANY_EDGE.search(phrase.text))
        for wording in _WORDINGS:
            for match in re.finditer(wording.replace("SUBJECT", subject.upper()), gloss):
                is_figure = "%" in match["figure"] or (wording is _FIELD and may_be_bare)
                claim = _claim(match, subject == "edge") if is_figure else None
                if claim and SUBJECTS[subject] <= claim.low and claim.high <= _MOST:
                    return claim
    return Claim(ClaimKind.EXACT, Fraction(1), Fraction(1)) if phrase.has("no_edge") else None


def _values(match: re.Match[str]) -> list[Decimal]:
    """One number, or the two ends of a range. No return runs into thousands, and "99% - 1% edge" is no range."""
    values = [min(numeral.readings) for text in match.group("one", "other") if text and (numeral := scan(text))]
    return values if values == sorted(set(values)) else values[:1]


def _claim(match: re.Match[str], edge: bool, place: Location | None = None) -> Claim | None:
    values = _values(match) or [Decimal(-1)]
    in_percent = "%" in match["figure"] or values[-1] > (Decimal("0.49") if edge else 2)
    shares = [Fraction(value) / (100 if in_percent else 1) for value in values]
    low, high = (1 - shares[-1], 1 - shares[0]) if edge else (shares[0], shares[-1])
    if shares[0] < 0 or not 0 < low <= high <= 2:
        return None
    if low != high:
        return Claim(ClaimKind.RANGE, low, high, place)
    if "PER_STEP" in match.string:
        return Claim(ClaimKind.PER_STEP, low, high, place)
    at_most = _AT_MOST.search(match.string[: match.start("figure")])
    if at_most and edge:  # an edge of at most 3% is a return of at least 97%
        return Claim(ClaimKind.RANGE, low, Fraction(1), place)
    at_best = _AT_BEST.search(match.string) or (edge and re.search("least|≥", match.string))
    return Claim(ClaimKind.UP_TO if at_most or at_best else ClaimKind.EXACT, low, high, place)
