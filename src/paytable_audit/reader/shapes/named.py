"""Lines that each open with a bet's or a hand's own name: `Split (17:1): two numbers`, `Full house pays 9`."""

import re
from collections.abc import Iterator, Sequence

from paytable_audit.games.names import is_name
from paytable_audit.model.document import Cell
from paytable_audit.reader.shapes.proposal import Dimension, Proposal
from paytable_audit.reader.text.cells import Kind, kind_of
from paytable_audit.reader.text.numbers import scan_odds
from paytable_audit.reader.text.phrases import read_phrase

_FEWEST = 4
_FEWEST_WITH_ODDS = 2  # where each is quoted like "2 to 1"
_MOST_BETWEEN = 3  # lines, such as the heading "Outside bets"
_LONGEST = 300
_BULLET = re.compile(r"\W*(?:\d{1,2}[.)] )?")
_NAME_ENDS = re.compile(r" ?[(:=→]| [-–—]+ | ?\.{2,}| +(?=[x×]?\d)| pays?\b", re.IGNORECASE)
_ODDS = r"\d[\d,.]*(?: ?(?::|to|for|-to-) ?1|(?::| to )[2-9])(?!:\d)"
_MARKED = re.compile(rf"(?<![\w.])(?:{_ODDS}|\d[\d,.]*[x×]|[x×]\d[\d,.]*)(?!\w|\.\d)")
_EVENS = re.compile(r"\W*(?:pays? )?(even money|evens)\W*", re.IGNORECASE)
_JOINED = re.compile(" or | and | ?[/&] ?", re.IGNORECASE)
_BARE = re.compile(
    r"[\s:=→.–—-]*(?:pays? )?(\d[\d,.]*(?<!\.)(?: coins?| credits?)?)(?: \([^\d()]*\))?\.?", re.IGNORECASE
)


def propose(lines: Sequence[tuple[int, Cell]]) -> Iterator[tuple[int, Proposal]]:
    """`lines` come with their positions."""
    runs: list[list[tuple[int, Cell, Cell]]] = []
    for position, line in lines if len(lines) >= _FEWEST_WITH_ODDS else ():
        if parts := _parts(line):
            if not runs or position > runs[-1][-1][0] + _MOST_BETWEEN + 1:
                runs.append([])
            runs[-1].append((position, *parts))
    for run in runs:
        positions, names, figures = zip(*run, strict=True)
        fewest = _FEWEST_WITH_ODDS if all(scan_odds(figure.text) for figure in figures) else _FEWEST
        if len({name.text for name in names}) >= fewest and not all(read_phrase(name.text).mode for name in names):
            proposal = Proposal("lines", list(zip(figures)), [Dimension("", names)], [""] * len(run), says_it_pays=True)
            yield positions[0], proposal


def _is_named(label: str) -> bool:
    return is_name(label) or all(map(is_name, _JOINED.split(label)))


def _parts(line: Cell) -> tuple[Cell, Cell] | None:
    """The longest name that the line opens with, and its one payout."""
    if len(line.text) > _LONGEST or kind_of(line) is not Kind.TEXT or not re.search(r"(?i)\d|even", line.text):
        return None
    text = _BULLET.sub("", line.text, count=1)
    ends = [match.start() for match in _NAME_ENDS.finditer(text, 0, 50) if _is_named(text[: match.start()])]
    figure = _MARKED.search(text)
    ends = [end for end in ends if not figure or end <= figure.start()]  # "Dozen 2:1" is not about the second dozen
    if not ends:
        return None
    name, rest = text[: ends[-1]].rstrip(":="), text[ends[-1] :]
    marked = {re.sub(r"(?i)[ -]*to[ -]*", ":", each): each for each in reversed(_MARKED.findall(rest))}
    figures = list(marked.values()) or ([bare[1]] if (bare := _BARE.fullmatch(rest) or _EVENS.fullmatch(rest)) else [])
    if len(figures) != 1:
        return None
    return line._replace(text=name), line._replace(text=figures[0], location=line.location.part(1))
