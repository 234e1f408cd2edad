"""The payouts beside a board of numbers: a list with a count on each line, or a strip of figures over their counts."""

import re
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from paytable_audit.loaders import boxes
from paytable_audit.loaders.geometry import Line, Word, is_figure, level, merged
from paytable_audit.loaders.screens.runs import screen_lines
from paytable_audit.model.document import Cell, Row

_NOUN = r"[^\W\dxX][^\W\d]+\.?"
_PAYOUT = r"[xX×$€£]? ?[0-9]+(?:[.,][0-9]+)*(?:[kKM]\b)?(?: ?[xX×])?(?: ?(?:to|for|:) ?1\b)?"
_ENTRY = re.compile(
    rf"(?:(?P<lead>{_NOUN}) ?)?(?P<count>[01]?[0-9]|20)(?: ?/ ?[0-9]+)?(?: ?(?P<noun>{_NOUN})|[xX×])?[ :=–—-]+"
    rf"(?P<payout>{_PAYOUT})(?: ?{_NOUN})*"
)
_COUNT = re.compile(r"([0-9]{1,2})(?: ?[xX×]| ?[^\W\d]{3,})?\W*")
_WIDEST_GAP = 25  # type heights between a count and its payout
_GAP = "OCR could not make out every line of the list of payouts; use a sharper picture, or type the list"


class _Entry(NamedTuple):
    hits: int
    noun: str | None
    row: Row
    words: list[Word]

    @property
    def whole(self) -> Word:
        return merged(self.words, " ")


def payout_list(words: list[Word]) -> tuple[list[Row], list[Word], str | None]:
    """A header and rows of a count and its payout, the words that they took, and a problem if a part is missing."""
    lines = screen_lines(words)
    chain = max(_chains(lines), key=len, default=[])
    if len(chain) >= (2 if chain and chain[0].noun else 3):
        return _side_list(chain, words)
    return _strip(lines)


def _chains(lines: list[Line]) -> list[list[_Entry]]:
    chains: list[list[_Entry]] = []
    for line in lines:
        for entry in filter(None, (_entry(line[start : start + 4]) for start in range(len(line)))):
            chain = next((chain for chain in chains if _continues(chain, entry)), None)
            if chain:
                chain.append(entry)
            else:
                chains.append([entry])
    return chains


def _entry(words: list[Word]) -> _Entry | None:
    """The most of these words, from the first, that read as a count and its payout."""
    for end in range(len(words), 0, -1):
        taken = words[:end]
        found = _ENTRY.fullmatch(" ".join(word.cell.text for word in taken))
        if found and all(
            b.left - a.right < (_WIDEST_GAP if re.search(r"\d", b.cell.text) else 2) * a.height
            for a, b in pairwise(taken)
        ):
            figure = next(word for word in reversed(taken) if re.search(r"\d", word.cell.text))
            doubt = next((word.cell.doubt for word in taken if word.cell.doubt), None)
            count = taken[0].cell._replace(text=str(int(found["count"])), doubt=None)
            payout = figure.cell._replace(text=re.sub(" ?[xX×] ?", "x", found["payout"]), doubt=doubt)
            return _Entry(int(found["count"]), found["noun"] or found["lead"], [count, payout], taken)
    return None


def _continues(chain: list[_Entry], entry: _Entry) -> bool:
    above, own = chain[-1].whole, entry.whole
    step = entry.hits - chain[-1].hits
    is_onward = len(chain) == 1 or step * (chain[1].hits - chain[0].hits) > 0
    is_under = abs(own.left - above.left) < 2 * own.height and 0 < own.middle - above.middle < 9 * own.height
    return 0 < abs(step) <= 3 and is_onward and is_under


def _side_list(chain: list[_Entry], words: list[Word]) -> tuple[list[Row], list[Word], str | None]:
    used = [word for entry in chain for word in entry.words]
    steps = [b.whole.middle - a.whole.middle for a, b in pairwise(chain)]
    head, strays = _around(used, median(steps), words)
    if strays or max(steps) > 1.6 * min(steps):
        return [], [*used, *head, *strays], _GAP
    rows = [entry.row for entry in chain]
    return [_header(chain[0].noun, [word.cell for word in head], rows[0]), *rows], [*used, *head], None


def _around(listed: list[Word], pitch: float, words: list[Word]) -> tuple[list[Word], list[Word]]:
    """The line over a list, and the words of lines in it or at its ends that hold figures and are no entries."""
    left, top, right, bottom = boxes.union(word.box for word in listed)
    area = left - pitch, top - 2.2 * pitch, right + pitch, bottom + pitch
    head: list[Word] = []
    strays: list[Word] = []
    for line in screen_lines(
        [word for word in words if word not in listed and boxes.holds(area, boxes.centre(word.box))]
    ):
        text = merged(line, " ").cell.text
        if level(line) < top and not re.match(r".?\d", text):
            head = line
        elif level(line) > top - pitch and re.search(r"\d", text):
            strays += line
    return head, strays


def _header(noun: str | None, head: list[Cell], first: Row) -> Row:
    """The list's own header. Failing that, the noun of its counts and its caption."""
    if len(head) == 2:
        return head
    caption = head[0] if len(head) == 1 else first[1]._replace(text="Payout", doubt=None)
    return [first[0]._replace(text=noun or "Hits"), caption]


def _strip(lines: list[Line]) -> tuple[list[Row], list[Word], str | None]:
    for at, line in enumerate(lines):
        counts = _counting(line)
        for other in (*lines[max(at - 2, 0) : at][::-1], *lines[at + 1 : at + 3]) if len(counts) > 1 else ():
            pitch = (counts[-1].left - counts[0].left) / (len(counts) - 1)
            span = counts[0].left - 1.4 * pitch, counts[-1].right + 1.4 * pitch
            near = [
                word
                for word in other
                if span[0] < word.left and word.right < span[1] and re.search(r"\d", word.cell.text)
            ]
            payouts = [word for word in near if is_figure(word) or word.cell.doubt]
            if len(payouts) > len(counts) / 2 and abs(level(other) - level(line)) < 6 * counts[0].height:
                return _paired(counts, payouts, pitch)
    return [], [], None


def _counting(line: Line) -> list[Word]:
    """The words of a line that count 0, 1, 2 and so on, or from 1."""
    counts = [(word, int(found[1])) for word in line if (found := _COUNT.fullmatch(word.cell.text))]
    start = next((at for at, (_, count) in enumerate(counts) if count <= 1), len(counts))
    run = counts[start : start + 1]
    for word, count in counts[start + 1 :]:
        if 0 < count - run[-1][1] <= 2:
            run.append((word, count))
    return [word._replace(cell=word.cell._replace(text=str(count))) for word, count in run]


def _paired(counts: list[Word], payouts: list[Word], pitch: float) -> tuple[list[Row], list[Word], str | None]:
    pairs = list(zip(counts, payouts, strict=False))
    is_whole = len(counts) == len(payouts) == int(counts[-1].cell.text) - int(counts[0].cell.text) + 1
    if not is_whole or any(abs(boxes.centre(a.box)[0] - boxes.centre(b.box)[0]) > pitch / 2 for a, b in pairs):
        return [], [*counts, *payouts], _GAP
    rows = [[count.cell, payout.cell] for count, payout in pairs]
    return [_header(None, [], rows[0]), *rows], [*counts, *payouts], None
