"""The terms of a game in a phrase: its maximum, its fee, the unit of its payouts, and the chance of a step.

A pattern with capitals in it is over the phrase's gloss.
"""

import re
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from paytable_audit.model.patterns import pattern
from paytable_audit.model.table import Fee
from paytable_audit.reader.text.numbers import CURRENCY, scan
from paytable_audit.reader.text.phrases import Phrase
from paytable_audit.reader.text.vocabulary import OTHER_MATTERS, words_of

TO_ONE, FOR_ONE = "to-1", "for-1"
_FEWEST_TICKETS = 50  # fewer are those that a player buys
_WIDEST_ROW = 8
_POWERS = frozenset(Decimal(10) ** power for power in range(1, 19))
_NAMED_SCALES = {"hundredths": Decimal(100), "basis_points": Decimal(10_000)}

_UNITS = {"%": "%", "$": f"[{CURRENCY}]|MONEY", "x": r"\b(?:[km]?x|х|TIMES)\b|×"}
_AMOUNT = pattern(r"(?<!\S)(?=(?:(\S+) )?(\d\S*)(?: (k|m|million)(?= |x\b|$))?(?: ?(\S+))?)")
_PAID = "(?:PAYOUT|MULTIPLIER|ODDS)"
_PRIZE = pattern(rf"{_PAID}(?: [-:{CURRENCY}]| is| a| OUT_OF| MONEY)* \d\S*+(?!(?: MONEY| \W)* STAKE)")  # Win $50
_TICKETS = pattern(r"(?<![$€£] )(?<!\S)(\d\S*)(?: \S+)? TICKETS|TICKETS(?: [^$€£\s]+)? (\d\S*)")
_DENIED = pattern(r"(?i)\b(?:no|not|without|never|zero|free)\b")
_INCLUDED = pattern(  # the fee is in the printed figures, unless that is denied
    r"(?i)\balready\b|\b(?:baked|built|factored|included).in(?:to)?\b|\b(?:is|are|not) included\b"
    r"|\b(?:payouts?|prizes|multipliers?)(?: (?!paid|credited)\w+){0,3}"
    r" (?:includes?|reflects?|net of|after)(?: \w+){0,3} \d"
)
_RATIO = pattern(r"(?<![\d/.,])(\d{1,2}) ?(?:/|(?:safe )?(?:in|of|out of) ) ?(\d{1,2})(?![\d/]|[.,]\d)")
_SHARE = pattern(r"\d{1,2}(?:[.,]\d{1,12})? ?%|(?<![\d.,])0[.,]\d{1,17}(?![\dx×]|[.,]\d)")
_POOL = pattern(r"(?:NUMBERS|PICKS)\D{0,30} #?1 (?:[-–~]|RANGE|UP_TO|and|[aey]|et|und) #?(\d\d+)")  # from 1 to 80
_DRAW = pattern(
    r"^(?!.*\b(?:EXAMPLE|when|your|not|never|ALL|HITS)\b).*#(\d+) NUMBERS(?: [a-z]+){0,2} (DRAWN)"
)  # not "if all"
_STORED = r"(?<![\d.])(\d{1,19}(?:[,_]000){0,6}(?:e\d{1,2})?)(?![\d.]\d|\d)"
_EQUIVALENT = pattern(rf"{_STORED}(?: ?bps?)? ?(?:==?|=>|->|→|means|is|represents) ?(\d{{1,9}}(?:\.\d{{1,9}})?) ?[xX×]")


class _Amount(NamedTuple):
    value: Decimal
    unit: str  # x, %, $ for any currency, or nothing


def _amounts(gloss: str) -> list[_Amount]:
    """The numbers that count nothing. Where one has two readings it is the larger: a maximum of 1,000 is not one."""
    found: dict[int, _Amount] = {}
    for match in _AMOUNT.finditer(gloss):
        before, number, scale, after = match.groups("")
        unit = next((unit for unit, signs in _UNITS.items() if re.search(signs, f"{before} {after}")), "")
        if numeral := scan(number + scale[:1].upper()):
            found.setdefault(match.start(2), _Amount((min if unit == "%" else max)(numeral.readings), unit))
    return list(found.values())


def limit_in(phrase: Phrase) -> tuple[str, Decimal] | None:
    """A stated ceiling: `max_multiplier`, or `max_win` or `max_profit` in money."""
    start = re.search(r"\b(?:MAX|CAP)\b(?! STAKE)((?: \S+){0,10})", phrase.gloss)
    if not start or not phrase.has("payout", "multiplier", "profit", "cap") or phrase.has(*OTHER_MATTERS, "target"):
        return None
    amounts = _amounts(start[1] if phrase.numbers[1:] else phrase.gloss)
    value, unit = amounts[0] if amounts else (Decimal(), "")
    if unit == "$" and value:
        return "max_profit" if phrase.has("profit") else "max_win", value
    return ("max_multiplier", value) if value > 1 and _is_a_multiple(unit, phrase) else None


def _is_a_multiple(unit: str, phrase: Phrase) -> bool:
    return unit == "x" or (phrase.has("multiplier") and bool(re.fullmatch(r"\D*\d\S*(?: \.)?", phrase.gloss)))


def floor_in(phrase: Phrase) -> Decimal | None:
    """1.01 in "Minimum multiplier 1.01x"."""
    if not phrase.has("min") or not phrase.has("multiplier", "payout") or phrase.has("max"):
        return None
    amounts = _amounts(phrase.gloss)
    return amounts[0].value if len(amounts) == 1 and _is_a_multiple(amounts[0].unit, phrase) else None


def speaks_of_fee(phrase: Phrase) -> bool:
    """Whether it says that something is still to be taken from wins, as opposed to deposits or withdrawals."""
    if (
        not phrase.numbers
        or not (phrase.has("fee", "tax") or "% cut" in phrase.text.lower())
        or phrase.has(*OTHER_MATTERS)
    ):
        return False
    is_on_wins = phrase.has("payout", "profit") or "winning" in phrase.text.lower()
    is_on_wins = is_on_wins or (phrase.has("multiplier") and "before" in phrase.gloss)
    return is_on_wins and bool(_DENIED.search(phrase.text)) == bool(_INCLUDED.search(phrase.text))


def is_included(phrase: Phrase) -> bool:
    """Whether it says that the printed figures are already net of a fee. An edge that is built in is no fee."""
    return bool(_INCLUDED.search(phrase.text)) and not _DENIED.search(phrase.text) and not phrase.has("edge")


def fee_in(phrase: Phrase) -> Fee | None:
    """The fee, where it is one plain share. A flat fee, or one above a threshold, is not."""
    amounts = _amounts(phrase.gloss)
    if len(amounts) != 1 or amounts[0].unit != "%" or amounts[0].value >= 100 or phrase.has("up_to"):
        return None
    return Fee(Fraction(amounts[0].value) / 100, on_profit=phrase.has("profit"))


def stake_in(phrase: Phrase) -> Decimal | None:
    """10 in "Win on a $10 bet", "Prize (10 EUR)" and "Each ticket costs $10", and nothing in "Free ticket: 1 in 10"."""
    if not phrase.numbers or phrase.has("max", "min", "cap", "up_to", "one_in", *OTHER_MATTERS) or "=" in phrase.text:
        return None
    amounts = _amounts(_TICKETS.sub("TICKETS", phrase.gloss))  # "1,200,000 tickets at $5 each"
    value, unit = amounts[0] if len(amounts) == 1 and "out_of" not in phrase.counts else (Decimal(), "")
    if unit == "$":
        return value or None if phrase.pays or phrase.has("stake", "cost", "tickets") else None
    is_staked = phrase.has("stake", "cost") or (phrase.pays and " on " in phrase.gloss)
    return value if value and is_staked and not unit and not value % 1 else None


def names_a_prize(phrase: Phrase) -> bool:
    """Whether the amount is what is won, as in "Prize: $100" and "Win $50 on your first bet", and so is no stake."""
    is_quoted_on = phrase.has("stake", "cost", "tickets") or re.match(rf"[^\d:]*{_PAID}[^\d:]*\d", phrase.gloss)
    return not is_quoted_on or bool(_PRIZE.search(phrase.gloss))


def tickets_in(phrase: Phrase) -> int | None:
    """1,200,000 in "1,200,000 tickets were printed"."""
    match = None if phrase.has("max", "up_to") else _TICKETS.search(phrase.gloss)
    amounts = _amounts(match[0]) if match else []
    return int(amounts[0].value) if amounts and amounts[0].value >= _FEWEST_TICKETS else None


def overall_odds_in(phrase: Phrase) -> str | None:
    """`1 in 4.3` in "Overall odds of winning: 1 in 4.3"."""
    match = re.search(r"\b1 in \d(?:[\d,.]*\d)?", phrase.text)
    return match[0] if match and phrase.has("total") and phrase.has("odds", "chance") else None


def pays_in(phrase: Phrase) -> str | None:
    """Whether payouts are said to leave out the stake, or to include it."""
    if phrase.has("stake") and re.search(r"exclud|\bplus\b|\bnot\b.*includ", phrase.gloss):
        return TO_ONE
    if phrase.has("to_one", "for_one") and not phrase.numbers:
        return TO_ONE if phrase.has("to_one") else FOR_ONE
    return FOR_ONE if phrase.has("stake") and "includ" in phrase.gloss else None


def chance_in(phrase: Phrase) -> str | None:
    """`3/4` in "Easy (3/4)". Not where the figure counts something or gives a return."""
    if phrase.has("rtp", "edge", "return", "fair") or phrase.counts.keys() - {"out_of", *words_of("grid")}:
        return None
    if ratio := _RATIO.search(phrase.text):
        is_page = re.search(r"(?i)\bp(age|\.)", phrase.text)
        return f"{ratio[1]}/{ratio[2]}" if int(ratio[1]) < int(ratio[2]) and not is_page else None
    share = _SHARE.search(phrase.text)
    return share[0] if share and ("%" in share[0] or phrase.has("chance")) else None


def draw_in(phrase: Phrase) -> dict[str, int]:
    """The pool in "numbers from 1 to 80", and the draw in "20 numbers are drawn"."""
    is_chosen = phrase.unknown <= 1 or re.search("PICKS|OPENED|DRAWN|OUT_OF|UP_TO", phrase.gloss)
    pool, draw = is_chosen and _POOL.search(phrase.gloss), not phrase.pays and _DRAW.match(phrase.gloss)
    return ({"numbers": int(pool[1])} if pool else {}) | ({draw[2].lower(): int(draw[1])} if draw else {})


def step_chance_in(phrase: Phrase) -> str | None:
    """`3/4` in "4 tiles, 1 bomb", "3 safe, 1 trap" or "3 of 4 are safe". A row is far smaller than any grid."""
    safe, hazards, width = (
        next((phrase.counts[word] for word in words_of(kind) if word in phrase.counts), 0)
        for kind in ("havens", "hazards", "widths")
    )
    if not (safe or hazards) and (ratio := re.search(r"#?(\d) (?:/|OUT_OF) #?(\d) .*(?:SAFE|CHANCE)", phrase.gloss)):
        safe, width = map(int, ratio.groups())
    width = width or safe + hazards
    safe = safe or width - hazards
    return f"{safe}/{width}" if 0 < safe < width <= _WIDEST_ROW else None


def scale_in(phrase: Phrase) -> Decimal | None:
    """100 in "multipliers are stored as x100", "in hundredths", "200 = 2.00x" and the name `multipliersX100`."""
    if phrase.pays and (suffix := re.fullmatch(r"\w+[a-zA-Z]_?[xX](10{1,18})", phrase.text)):
        return Decimal(suffix[1])
    for stored, meant in _EQUIVALENT.findall(phrase.text):
        if Decimal(meant) and (scale := Decimal(re.sub("[,_]", "", stored)) / Decimal(meant)) in _POWERS:
            return Decimal(int(scale))
    if not phrase.has("multiplier", "payout") or phrase.has("chance", "edge", "rtp", "fee", "weight", "max", "up_to"):
        return None
    factors = re.findall(_STORED, phrase.text) if phrase.has("scaled") else []
    scales = {Decimal(re.sub("[,_]", "", text)) for text in factors} & _POWERS
    scales |= {scale for word, scale in _NAMED_SCALES.items() if phrase.has(word)}
    return Decimal(int(scales.pop())) if len(scales) == 1 else None
