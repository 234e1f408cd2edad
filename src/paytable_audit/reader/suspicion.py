"""Whether figures that nothing has explained may be payouts, and the reason when they may not."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from statistics import median

from paytable_audit.model.display import quoted
from paytable_audit.model.document import Cell, Document, Picture
from paytable_audit.reader.neighbours import Group
from paytable_audit.reader.text.cells import AMOUNTS, ELLIPSES, PLACEHOLDERS, Kind, is_date, kind_of, text_kind
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import LEAST, is_board_shaped, is_shaped, is_steep, values_of
from paytable_audit.reader.text.vocabulary import OTHER_MATTERS

_FIGURE = r"(?<![\w.#])[x×]?\d+(?:[.,]\d+)*[x×]?(?![\w%]|[.,]\d)"
_UNIT = re.compile(r"(?<=\d)(?: times| (?:to|for) 1\b(?![.,]\d))")
_RUN = re.compile(rf"{_FIGURE}(?:(?:[ \"']*(?:[,;|·•→/:]|->| and | then )[ \"']*| +){_FIGURE})+")
_LABELLED = re.compile(rf"(?P<label>.{{0,40}}?)(?P<figure>{_FIGURE})(?: times)?[\s\"').;,]*")
_OF_OTHER_THINGS = (
    *OTHER_MATTERS,
    "chance",
    "one_in",
    "weight",
    "danger",
    "threshold",
    "winners",
    "tickets",
    "fair",
    "stake",
    "fee",
    "cost",
    "rtp",
    "edge",
    "return",
)
_OF_LIMITS = ("max", "min", "cap", "total", "next", "example")
_SAMPLE = 4  # figures in a sentence that are a sample of a table, and not the table


def suspects(group: Group, cells: Sequence[Cell], is_beside: bool) -> list[Cell]:
    """Those figures among the cells of a group that may be payouts."""
    if group.is_scattered and not is_beside:
        return []
    if not group.is_text:
        figures = [cell for cell in cells if kind_of(cell) in AMOUNTS or _is_damaged(cell, is_beside)]
        if not is_beside and all(cell.text.lower() == "none" for cell in figures) and group.path is None:
            return []  # a word, and no damaged figure
        return figures if figures and _may_pay(figures, read_phrase(group.title), group, is_beside) else []
    if len(group.cells) > 1:
        return _down_the_lines(group, cells)
    if cells and group.is_whole_section and _prices_its_heading(cells[0], read_phrase(group.heading)):
        return [cells[0]]
    last = _last_figure(cells[0]) if cells and is_beside and group.path is None else None
    return [last[1]] if last else _in_sentence(cells[0], group, is_beside) if cells else []


def _prices_its_heading(line: Cell, heading: Phrase) -> bool:
    """All that stands under "24 mines" is its table, however short: "The one gem pays 24.75x"."""
    said = read_phrase(line.text)
    is_plain = not said.has(*_OF_OTHER_THINGS, *_OF_LIMITS, "up_to", "mention") and said.unknown <= 2
    is_marked = any(text_kind(figure) is Kind.MARKED for figure in re.findall(_FIGURE, line.text[:200]))
    return bool(heading.settings.keys() & heading.counts.keys()) and not heading.unknown and is_plain and is_marked


def _is_damaged(cell: Cell, is_beside: bool) -> bool:
    """Away from payouts, a colour or a code is not a damaged figure. `[...]` stands for figures that are left out."""
    is_missing = cell.text.lower() in PLACEHOLDERS or (cell.doubt is not None and not cell.text.endswith(ELLIPSES))
    return is_missing or (is_beside and kind_of(cell) is Kind.DAMAGED and not cell.text.endswith("."))


def _counts_up(values: list[Decimal]) -> bool:
    return len(values) > 1 and all(b == a + 1 for a, b in pairwise(values))


def _may_pay(figures: list[Cell], title: Phrase, group: Group, is_beside: bool) -> bool:
    kinds, values = Counter(map(kind_of, figures)), values_of(figures)
    is_marked = 2 * kinds[Kind.MARKED] > len(figures)
    if _is_excused(title, is_marked, values):
        return False
    if is_beside:
        return not title.axes or title.pays or kinds.keys() != {Kind.WHOLE}
    is_column = title.has("next") and title.pays and len(figures) > 2 and group.path is None
    if (title.has(*_OF_LIMITS) and not is_column) or _is_of_tiers(group) or _counts_up(values):
        return False
    if group.path and not is_marked and _are_percentages(title, values):
        return False
    if group.names_bets and not title.axes and values and max(values) >= 5 * median(values) > 0:
        return True  # the ranks of hands climb evenly, and their prizes do not
    is_called_so = title.pays and len(figures) >= (2 if group.path is None else 3) and _vary(figures)
    return is_called_so or is_shaped(values) or _is_under_a_game(kinds, values, title, group)


def _are_percentages(title: Phrase, values: list[Decimal]) -> bool:
    """Chances that climb are shaped like a ladder."""
    return title.has("chance") and not title.pays and max(values, default=0) <= 100


def _is_under_a_game(kinds: Counter[Kind], values: list[Decimal], title: Phrase, group: Group) -> bool:
    """A run with no shape and no name of its own is suspected for what stands above it."""
    heading, length = read_phrase(group.heading), kinds.total()
    if heading.has(*_OF_OTHER_THINGS) and not heading.pays:
        return False
    is_introduced = group.has_game or heading.pays
    if 2 * kinds[Kind.MARKED] > length:
        return length > LEAST or (is_introduced and length >= _SAMPLE)
    is_untitled = not title.unknown and not title.axes and group.path is None
    is_of_prizes = not group.is_text and is_steep(values)
    return is_introduced and is_untitled and (kinds[Kind.NUMBER] >= LEAST - 1 or is_of_prizes)


def _is_excused(title: Phrase, is_marked: bool, values: list[Decimal]) -> bool:
    """A title such as "Chance" or "Fee" is a reason only where the figures bear it out."""
    if title.has("fair", "one_in") and min(values, default=1) >= 1:
        return True  # these do look like payouts
    if title.has(*OTHER_MATTERS) and not title.pays and is_board_shaped(values) and min(values) > 1:
        return True  # colours and sizes are mirrored too, and have no losing slot
    if not title.has(*_OF_OTHER_THINGS) or title.has("multiplier") or is_shaped(values):
        return False
    return not is_marked or title.has(*OTHER_MATTERS, "stake")


def _vary(figures: list[Cell]) -> bool:
    return len({cell.text for cell in figures}) > 1 or kind_of(figures[0]) is Kind.DAMAGED


def _is_of_tiers(group: Group) -> bool:
    """A column of ranges, or a setting's range beside its default and its step."""
    return 4 * sum(kind_of(cell) is Kind.RANGE for cell in group.cells) >= len(group.cells)


def _in_sentence(cell: Cell, group: Group, is_beside: bool) -> list[Cell]:
    """The first run in a line that is too long to be a sample."""
    if cell.doubt and _is_damaged(cell, False) and group.path is not None and read_phrase(group.title).pays:
        return [cell] if _is_table_name(read_phrase(group.path[-1] if group.path else "")) else []
    for before, figures in _runs_in(cell):
        label = read_phrase(f"{group.title} {before}")
        is_long = len(figures) > _SAMPLE or (
            len(figures) > 2 and (_is_label(label) or (is_beside and not label.unknown))
        )
        if is_long and _may_pay(figures, label, group._replace(cells=figures), is_beside and label.unknown <= 1):
            return figures
    return []


def _runs_in(line: Cell) -> Iterator[tuple[str, list[Cell]]]:
    """Each run of figures, after the words that lead up to it."""
    text = _UNIT.sub("x", line.text[:20_000])
    for match in _RUN.finditer(text):
        texts = re.findall(_FIGURE, match[0].replace(", ", " , "))
        yield text[max(match.start() - 60, 0) : match.start()], [line._replace(text=each) for each in texts]


def quotes_a_run(line: Cell) -> bool:
    return any(len(figures) > 2 for _, figures in _runs_in(line))


def _is_label(words: Phrase) -> bool:
    return not words.unknown and not words.has("mention") and bool(words.pays or words.settings)


def _is_table_name(name: Phrase) -> bool:
    """`PAYOUTS` and `multiplierTable` name tables, where `payout` and `currentMultiplier` name one figure."""
    return (
        name.pays
        and not name.has(*_OF_OTHER_THINGS, *_OF_LIMITS)
        and bool(re.search(r"(?i)(?<!winning)s\b|table|ladder", name.text))
    )


def _last_figure(line: Cell) -> tuple[Phrase, Cell] | None:
    """The label and the figure of a short line that ends in its only one: "Next gem (rare): 1500x"."""
    match = _LABELLED.fullmatch(line.text) if len(line.text) < 70 else None
    if match is None:
        return None
    label, figure = read_phrase(match["label"]), line._replace(text=match["figure"])
    is_plain = label.unknown <= 2 and all(map(str.isdecimal, label.numbers)) and not label.has(*_OF_OTHER_THINGS)
    is_limit = label.has(*_OF_LIMITS, "mention") and not label.counts
    return (label, figure) if is_plain and not is_limit and not figure.text.isdecimal() else None


def _down_the_lines(group: Group, lines: Sequence[Cell]) -> list[Cell]:
    """A run of short lines that each end in a figure."""
    found = filter(None, map(_last_figure, lines))
    figures = [figure for label, figure in found if not label.text or label.numbers or label.counts]
    return figures if figures and _may_pay(figures, read_phrase(""), group, is_beside=False) else []


def pictures_in(document: Document) -> Iterator[tuple[Cell, str]]:
    """Pictures that were not read, and that their description or their heading says may hold payouts."""
    heading = read_phrase("")
    for part in document.parts if Picture in map(type, document.parts) else ():
        if isinstance(part, Picture):
            said = read_phrase(part.description.text)
            names_chart = any(token.text in ("table", "chart") for token in said.tokens)
            is_table = said.pays or (names_chart and (said.games or said.settings))
            if is_table or heading.settings or (heading.pays and not heading.unknown):
                name = quoted(part.description.text, 60)
                yield part.description, f"the picture {name} may hold payouts; audit the picture's own file as well"
            heading = read_phrase("")
        elif isinstance(part, list) and part:
            heading = read_phrase(part[0].text if len(part) == 1 and len(part[0].text) < 60 else "")


def reason_for(cell: Cell) -> str:
    """Why a number that may not be a payout is none."""
    kind = kind_of(cell)
    if is_date(cell.text):
        return "a date"
    if kind is Kind.RANGE:
        return "a range"
    if kind is Kind.SHARE:
        return "a percentage or a ratio that no table rests on"
    if kind is Kind.TEXT:
        return "in passing, in text that declares nothing of a table"
    return "neither beside payouts, nor in a run of them, nor shaped like a ladder or a board"
