"""Cut one line of text into its labels and its figures."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from paytable_audit.model.document import Cell, Row
from paytable_audit.model.patterns import pattern
from paytable_audit.reader.text.cells import AMOUNTS, Kind, is_prose, items_of, kind_of, text_kind
from paytable_audit.reader.text.numbers import scan_odds

_LONGEST_LABEL = 100
_LONGEST_LINE = 300  # that prices single bets
_BULLET = pattern(r"^(?:[-*•·]|\d{1,2}[.)]) (?=[^\W\d]|\d+ [^\W\d])")
_MARK = pattern(r" ?(?:[:=→]|->| [-–—]+ |\.{3,}) ?")
_GAP = pattern(r"(?<=[^\W\d]|\)) (?=[\[x×]?\d)")
_NEXT_LIST = pattern(r"(?<=[\dx×\]]) ?[|;] ?(?=[^\W\dxX][^:=|;]{0,30}[:=])")
_BRACKETED = pattern(r"\[[^\[\]]*\d[^\[\]]*\]")
_REMARK = pattern(r"[ ,;]*(?:\([^()]*[^\W\d]{3}[^()]*\)|(?:[-–—|] |(?=[A-Z]{3}))[^()]{0,12}[^\W\d]{3}[^()]{0,30}%)\.?$")
_NUMBER = r"\d(?:[\d,.]*\d)?"
_PAYOUT = pattern(
    rf"(?<![\w.,])(?:{_NUMBER}(?: ?[:：]| to | for |-to-) ?\d{{1,3}}|{_NUMBER}(?:[x×]| times)|[x×]{_NUMBER}"
    r"|(?i:even money))(?![\w%:]|[.,]\d)"
)
_SHARE = pattern(rf"(?<![\w.,])(?:{_NUMBER} ?%|\d+/\d+|1 in {_NUMBER})(?!\w|[.,]\d)")
_FIGURE = r"(?<![\w.#])[x×]?\d+(?:[.,]\d+)*[x×]?(?![\w%]|[.,]\d)"
_UNIT = pattern(r"(?<=\d)(?: times| (?:to|for) 1\b(?![.,]\d))")
_RUN = pattern(rf"{_FIGURE}(?:(?:[ \"']*(?:[,;|·•→/:]|->|,? (?:[^\W\d]{{1,4}} ){{1,2}})[ \"']*| +){_FIGURE}){{2,}}")


class Priced(NamedTuple):
    """One figure of a line, with the words that lead up to it."""

    head: Cell | None  # what opens the line, where that holds several
    label: Cell
    figure: Cell
    beside: tuple[Cell, ...] = ()  # the words around a percentage or a ratio in the line, and that figure

    @property
    def is_counted(self) -> bool:
        return any(map(str.isdigit, self.label.text))

    @property
    def is_odds(self) -> bool:
        return scan_odds(self.figure.text) is not None

    @property
    def is_marked(self) -> bool:
        return self.is_odds or kind_of(self.figure) is Kind.MARKED


def _piece(cell: Cell, text: str, number: int) -> Cell:
    return cell._replace(text=text.strip(), location=cell.location.part(number))


def _split(text: str, kinds: set[Kind] | frozenset[Kind]) -> tuple[str, str] | None:
    """The label, and the rest of the text if that is one of these kinds."""
    head = text[:_LONGEST_LABEL]
    for match in (*list(_MARK.finditer(head))[:4], *list(_GAP.finditer(head))[:4]):
        label, rest = text[: match.start()].strip(), text[match.end() :].strip(' "')
        is_cut_short = re.search(r"(?:\d\.\d+|\d[x×])[x×]?$", label)  # inside the run of figures
        if text_kind(rest) in kinds and not is_cut_short:
            return label, rest
    return None


def fields_in(line: Cell) -> list[tuple[Cell, Cell]]:
    """The names and values of a line that holds nothing else: `mines: 3, picks: 1`."""
    if len(line.text) > _LONGEST_LINE:
        return []
    clauses = re.split(r"[,;] | ?\| ?", _BULLET.sub("", line.text, 1).strip("{},"))
    pairs = [re.fullmatch(r"([^\d:=]{1,30}?) ?[:=] ?(.{1,40})", clause) for clause in clauses]
    if not all(pairs):
        return []
    return [(line._replace(text=pair[1]), _piece(line, pair[2], at)) for at, pair in enumerate(pairs, 1) if pair]


def lists_in(*cells: Cell) -> list[tuple[Row, Row]]:
    """The labels and figures of each list that a line is made of: `Low: 5.6, 2.1`, `low=5.6:2.1 | high=29:4`."""
    if is_prose(cells[0].text):
        return []
    found: list[tuple[Row, Row]] = []
    pieces = [(cell, text) for cell in cells for text in _NEXT_LIST.split(_BULLET.sub("", cell.text, 1))]
    for number, (line, text) in enumerate(pieces, 1):
        label, figures = _labelled_list(text)
        if not figures or (cells[1:] and not label):
            return []
        labels = [line._replace(text=label, location=line.location.part(number))] if label else []
        found.append((labels, items_of(_piece(line, figures, number))))
    return found


def _labelled_list(text: str) -> tuple[str, str]:
    """A remark after the list joins its label, since it may give its return or its unit."""
    if text_kind(text) is Kind.LIST and not re.match(r"\d+: ", text):
        return "", text
    bracketed = _BRACKETED.findall(text[:20_000])
    lists = [each for each in bracketed if text_kind(each) is Kind.LIST]
    if len(lists) == 1 and lists[0].count(",") > 1:
        before, _, after = text.partition(lists[0])
        return f"{before.rstrip(' :=→')} {after.strip()}".strip(), lists[0]
    remark = _REMARK.search(text[-80:])
    body = text.removesuffix(remark[0]) if remark else text
    label, figures = ("", body) if remark and text_kind(body) is Kind.LIST else _split(body, {Kind.LIST}) or ("", "")
    return f"{label} ({remark[0].strip(' ,;|()-–—.')})".strip() if remark else label, figures


def prices_in(line: Cell) -> list[Priced]:
    """One labelled figure, or one for each clause after a head: `Pick 2: match 1 pays 1.9x, match 2 pays 4.5x`."""
    text = _BULLET.sub("", line.text, 1)
    if len(text) > _LONGEST_LINE:
        return []
    head, _, rest = text.partition(": ")
    clauses = _REMARK.sub("", rest).split(", ")
    prices = [_priced(line._replace(location=line.location.part(at)), each) for at, each in enumerate(clauses, 1)]
    if any(map(str.isdigit, head)) and all(price and price.is_counted for price in prices):
        return [price._replace(head=_piece(line, head, 0)) for price in prices if price]
    return [price] if (price := _priced(line, text)) else []


def _priced(line: Cell, text: str) -> Priced | None:
    """The one figure that is marked as a payout, or else a figure that ends the text."""
    payouts, shares = list(_PAYOUT.finditer(text)), list(_SHARE.finditer(text))
    if len({re.sub(r"[ -]*to[ -]*", ":", match[0]) for match in payouts}) > 1:
        return None
    if not payouts:
        parts = _split(text.removesuffix("."), AMOUNTS) if any(map(str.isdigit, text[-30:])) else None
        return Priced(None, _piece(line, parts[0], 1), _piece(line, parts[1], 2)) if parts else None
    label = text[: min(match.start() for match in (payouts[0], *shares[:1]))].rstrip(" :=→>(.–—-")
    beside: tuple[Cell, ...] = ()
    if len(shares) == 1:
        words = re.findall(r"[^\W\d]+", text[: shares[0].start()])[-1:] * (":" not in text[shares[0].start() - 2 :][:1])
        words += re.findall(r"^ ([^\W\d]+)", text[shares[0].end() :])
        beside = (line._replace(text=" ".join(words)), _piece(line, shares[0][0], 3))
    return Priced(None, _piece(line, label, 1), _piece(line, payouts[0][0], 2), beside) if label else None


def runs_in(line: Cell) -> Iterator[tuple[Cell, Row]]:
    """Each run of three or more figures in a sentence, after the words that lead up to it."""
    text = _UNIT.sub("x", line.text[:20_000])
    for number, match in enumerate(_RUN.finditer(text), 1):
        figures = re.findall(_FIGURE, match[0].replace(", ", " , "))
        before = line._replace(text=text[max(match.start() - 60, 0) : match.start()])
        yield before, [_piece(_piece(line, "", number), each, at) for at, each in enumerate(figures, 1)]
