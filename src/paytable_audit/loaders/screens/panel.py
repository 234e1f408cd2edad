"""A screen's bet panel and title: each setting's label, with the value beside it, under it, or lit among buttons."""

import re

import numpy as np

from paytable_audit.loaders import boxes
from paytable_audit.loaders.geometry import Word
from paytable_audit.loaders.ocr.ink import Pixels
from paytable_audit.loaders.options import Options, Term
from paytable_audit.loaders.screens.runs import screen_lines
from paytable_audit.model.document import Cell

_CONTROL = re.compile(
    r"(?i)(bet amount|balance|wallet|manual|auto(?: ?bet|play)?|cash ?out|place bet|profit on win)\b.{0,20}"
)
_NUMBER = re.compile("[0-9]{1,2}")
_CLAIM = re.compile(r"(?i)\b(?:rtp|house edge|return to player)\b.*\d ?%")
_ARROW = re.compile(r"^[<‹-] | [vV>›+˅]$| ?[▼▾⌄∨]$")

_BESIDE, _UNDER = 26, 5.5  # type heights within which a label has its value
_LIT = 18  # of 255: by this much the chosen button's colour differs, and the others' agree


def has_controls(words: list[Word]) -> bool:
    names = {found[1].lower() for word in words if (found := _CONTROL.fullmatch(word.cell.text))}
    return len(names) > 1


def settings(words: list[Word], picture: Pixels, options: Options) -> tuple[list[Cell], list[Word]]:
    """Each setting whose value can be told, as `Label: value`, and the words that these took."""
    cells, used = [], []
    for word in words:
        if _CLAIM.search(word.cell.text):
            cells.append(word.cell)
            used.append(word)
        elif found := _label_in(word.cell.text, options):
            label, own = found[0], word._replace(cell=word.cell._replace(text=found[1]))
            if value := _value(own, options.term_of(label) is Term.MODE, words, picture, options):
                cells.append(value.cell._replace(text=f"{label}: {_bare(value)}"))
                used += [word, value]
    return cells, used


def _label_in(text: str, options: Options) -> tuple[str, str] | None:
    """A setting's label, and any value before or after it."""
    pieces = text.replace(":", " ").split()
    splits = [(pieces[:size], pieces[size:]) for size in range(min(len(pieces), 3), 0, -1)]
    for label, value in (*splits, *([(pieces[1:], pieces[:1])] if len(pieces) == 2 else [])):
        if options.term_of(" ".join(label)) in (Term.COUNT, Term.MODE):
            return " ".join(label), " ".join(value)
    return None


def _bare(word: Word) -> str:
    """A value without the arrow of its menu."""
    return _ARROW.sub("", word.cell.text)


def _value(label: Word, is_mode: bool, words: list[Word], picture: Pixels, options: Options) -> Word | None:
    """`label` holds only the value that shares its box, if any does."""

    def is_value(text: str) -> bool:
        return options.term_of(text) is Term.GRADE if is_mode else bool(_NUMBER.fullmatch(text))

    values = [word for word in words if all(map(is_value, _bare(word).split() or [""]))]
    beside = _beside(label, values, words)
    if label.cell.text:
        return label if is_value(_bare(label)) and not beside else None
    choices = beside or _under(label, values, words)
    if any(word.cell.doubt or not is_value(_bare(word)) for word in choices):
        return None  # misread, or several buttons read as one
    if not choices:
        return _named(label, words, options) if is_mode else None
    return choices[0] if len(choices) == 1 else _lit(choices, picture)


def _beside(label: Word, values: list[Word], words: list[Word]) -> list[Word]:
    """The values that follow a label, unless another word stands between and may own them."""
    following = [word for word in _in_line(label, words) if word in values or len(word.cell.text) > 2]
    return _in_line(label, values) if following and following[0] in values else []


def _in_line(first: Word, values: list[Word]) -> list[Word]:
    """The values that follow a word on its line."""
    found = [first]
    for word in sorted(values, key=lambda word: word.left):
        last = found[-1]
        reach = (_BESIDE if len(found) == 1 else _BESIDE / 2) * first.height
        if abs(word.middle - first.middle) < 0.7 * first.height and 0 < word.left - last.right < reach:
            found.append(word)
    return found[1:]


def _under(label: Word, values: list[Word], words: list[Word]) -> list[Word]:
    """The values under a label, in a row, a column or a grid, down to the next word that is no value."""
    column = label.left - 8 * label.height, label.right + 12 * label.height
    below = [word for word in words if word.top > label.bottom and column[0] < word.left < column[1]]
    found: list[Word] = []
    last = label.bottom
    for line in screen_lines(below):
        own = [word for word in line if word in values]
        if line[0].top - last > _UNDER * label.height or (not own and any(len(w.cell.text) > 2 for w in line)):
            break
        if own:
            found += [own[0], *_in_line(own[0], values)]
            last = own[0].bottom
    return found


def _named(label: Word, words: list[Word], options: Options) -> Word | None:
    """A level of any other name, if it stands alone just under its label."""
    area = (
        label.left - label.height,
        label.bottom,
        label.right + _BESIDE * label.height,
        label.bottom + 3.5 * label.height,
    )
    under = [word for word in words if boxes.holds(area, boxes.centre(word.box)) and len(word.cell.text) > 1]
    is_name = len(under) == 1 and _bare(under[0]).isalpha() and not _label_in(under[0].cell.text, options)
    return under[0] if is_name else None


def _lit(buttons: list[Word], picture: Pixels) -> Word | None:
    """The one button that differs from all the others, by its ground or else by its type. Of two, either might."""
    if len(buttons) < 3:
        return None
    for colours in zip(*(_colours(button, picture) for button in buttons), strict=True):
        distances = np.abs(np.array(colours) - np.median(colours, axis=0)).max(axis=1)
        second, first = np.sort(distances)[-2:]
        if first > max(_LIT, 3 * second):
            return buttons[int(distances.argmax())]
        if first > _LIT:
            return None
    return None


def _colours(word: Word, picture: Pixels) -> tuple[Pixels, Pixels]:
    """The colour behind a word, and that of its type."""
    left, top, right, bottom = (max(int(side), 0) for side in boxes.grown(word.box, word.height / 3))
    colours = picture[top : bottom + 1, left : right + 1].reshape(-1, 3).astype(int)
    ground = np.median(colours, axis=0)
    return ground, colours[np.abs(colours - ground).sum(axis=1).argmax()] / 2  # thin type varies twice as much


def titles(words: list[Word], options: Options) -> list[Word]:
    """The largest text that may name a game. None if it is one of a menu of like entries."""
    named = [
        word
        for word in words
        if re.match(r"[^\W\d]{3}", word.cell.text) and not re.search(r"\d[.,x×%]", word.cell.text)
    ]
    telling = [
        word for word in named if options.worth_reading(word.cell.text) and not _is_label(word.cell.text, options)
    ]
    tallest = max(telling, key=lambda word: word.height, default=None)
    if tallest is None or any(_is_in_menu_with(tallest, other) for other in telling):
        return []
    return [tallest]


def _is_label(text: str, options: Options) -> bool:
    """A word that labels a count may be a game's name too."""
    is_label = _CONTROL.fullmatch(text) or options.term_of(text) or _label_in(text, options)
    return bool(is_label) and not (options.names_game(text) and not re.search("[0-9]", text))


def _is_in_menu_with(one: Word, other: Word) -> bool:
    is_aligned = min(abs(one.left - other.left), abs(one.middle - other.middle)) < one.height / 2
    is_near = max(abs(one.left - other.left), abs(one.middle - other.middle)) < _BESIDE * one.height
    return (
        one.cell.text.lower() != other.cell.text.lower() and is_aligned and is_near and other.height > 0.8 * one.height
    )
