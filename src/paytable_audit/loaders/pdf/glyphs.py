"""The glyphs of one direction as words."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from paytable_audit.loaders import boxes
from paytable_audit.loaders.geometry import RAISED, Word
from paytable_audit.loaders.pages import Rule
from paytable_audit.loaders.pdf.marks import ASCENT, DESCENT, Glyph, upright
from paytable_audit.model.document import Cell
from paytable_audit.model.place import Box, Location

UNMAPPED = re.compile("[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
UNMAPPED_REMEDY = "the PDF's font does not say which characters its glyphs are; audit a screenshot of the page instead"


class _Letter(NamedTuple):
    """A glyph on a page that has been turned upright."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    box: Box  # on the page as it is shown
    doubt: str | None

    @property
    def size(self) -> float:
        return self.bottom - self.top


def words_of(glyphs: Sequence[Glyph], walls: Sequence[Rule], where: Location) -> list[Word]:
    """`walls` are the ruling lines that run down between cells."""
    runs = [_without_bullet(_deduplicated(run)) for run in _runs([_letter(glyph) for glyph in glyphs])]
    has_spaces = any(glyph.text == " " for glyph in glyphs)
    usual = _tracking([pair for run in runs for pair in pairwise(run)]) or 0.0
    return [word for run in runs for word in _words(run, usual, has_spaces, walls, where)]


def _letter(glyph: Glyph) -> _Letter:
    left, baseline = upright(glyph.origin, glyph.angle)
    top, bottom = baseline - ASCENT * glyph.size, baseline + DESCENT * glyph.size
    return _Letter(glyph.text, left, top, left + glyph.width, bottom, glyph.extent(), glyph.doubt)


def _without_bullet(run: list[_Letter]) -> list[_Letter]:
    """A symbol font's bullet, before a sentence, has no character of its own."""
    rest = "".join(glyph.text for glyph in run[1:]).strip()
    is_bullet = UNMAPPED.match(run[0].text) and re.match(r"[^\W\d]{2}", rest) and rest.count(" ") > 2
    return run[1:] if is_bullet else run


def _runs(glyphs: list[_Letter]) -> Iterator[list[_Letter]]:
    """Glyphs that share a baseline, left to right. A small raised digit joins its line as a superscript."""
    runs: list[list[_Letter]] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph.bottom):
        lead = runs[-1][0] if runs else None
        if (
            lead
            and glyph.bottom - lead.bottom < 0.22 * lead.size
            and max(glyph.size, lead.size) < 2 * min(glyph.size, lead.size)
        ):
            runs[-1].append(glyph)
        else:
            runs.append([glyph])
    for run, below in zip(runs, [*runs[1:], []], strict=False):
        if below and all(_is_raised(glyph, below) for glyph in run):
            below += [glyph._replace(text=glyph.text.translate(RAISED)) for glyph in run]
        else:
            yield sorted(run, key=lambda glyph: glyph.left)


def _is_raised(glyph: _Letter, line: list[_Letter]) -> bool:
    return glyph.size < 0.87 * line[0].size and line[0].bottom - glyph.bottom < 0.6 * line[0].size


def _deduplicated(run: list[_Letter]) -> list[_Letter]:
    """Bold is sometimes faked by printing each glyph again, a hair to the side."""
    kept: list[_Letter] = []
    for glyph in run:
        reach = 0.45 * max(glyph.right - glyph.left, 0.1)
        if not any(other.text == glyph.text and glyph.left - other.left < reach for other in kept[-3:]):
            kept.append(glyph)
    return kept


def _tracking(pairs: Sequence[tuple[_Letter, _Letter]]) -> float | None:
    """The letter-spacing, as a share of the type size, measured where two glyphs surely belong together."""
    gaps = [
        (b.left - a.right) / a.size
        for a, b in pairs
        if a.size and ((a.text.isalpha() and b.text.isalpha()) or (a.text in ".," and b.text.isdigit()))
    ]
    return min(max(median(gaps), 0.0), 0.7) if gaps else None


class _Spacing(NamedTuple):
    """How one line is set. Gaps are shares of the type size."""

    tracking: float
    has_spaces: bool  # the page prints its spaces, and does not only leave room for them
    is_prose: bool
    walls: list[float]

    def joint(self, before: _Letter, spaces: list[_Letter], after: _Letter) -> str | None:
        """The space between two glyphs of one word or cell, which may be empty. None if they are apart."""
        gap = (after.left - before.right) / max(before.size, after.size, 0.1) - self.tracking
        start, end = (before.left + before.right) / 2, (after.left + after.right) / 2
        space = next((space for space in spaces if space.right > start), None)
        if gap > self._widest(before, space, after) or any(start < x < end for x in self.walls):
            return None
        if space:
            return space.text
        if gap > 0.2:
            return " "
        return "\u2009" if gap > 0.13 else ""

    def _widest(self, before: _Letter, space: _Letter | None, after: _Letter) -> float:
        """The widest gap that parts nothing. Justified prose stretches its spaces."""
        if space is None:
            return 0.2 if self.has_spaces and not before.text.isalpha() else 0.45
        widest = max((space.right - space.left) / max(before.size, 0.1) + self.tracking + 0.2, 0.45)
        return max(widest, 1) if self.is_prose and before.text.isalpha() and after.text.isalpha() else widest


def _words(run: list[_Letter], usual: float, has_spaces: bool, down: Sequence[Rule], where: Location) -> Iterator[Word]:
    own = _tracking(list(pairwise(run)))
    middle = (run[0].top + run[0].bottom) / 2
    walls = [x for x, top, bottom in down if top < middle < bottom]
    spacing = _Spacing(usual if own is None else own, has_spaces, len(run) > 60, sorted(set(walls)))
    word: list[_Letter] = []
    spaces: list[_Letter] = []
    for glyph in run:
        if glyph.text.isspace():
            spaces.append(glyph)
            continue
        joint = spacing.joint(word[-1], spaces, glyph) if word else ""
        if joint is None:
            yield _word(word, where)
            word = []
        elif joint:
            word.append(word[-1]._replace(text=joint))
        word.append(glyph)
        spaces = []
    if word:
        yield _word(word, where)


def _word(glyphs: list[_Letter], where: Location) -> Word:
    text = "".join(glyph.text for glyph in glyphs)
    left, top, right, bottom = (round(side, 1) for side in boxes.union(glyph.box for glyph in glyphs))
    is_bullet = UNMAPPED.match(text) and not UNMAPPED.search(UNMAPPED.sub("", text, count=1)) and " " in text
    doubt = UNMAPPED_REMEDY if UNMAPPED.search(text) and not is_bullet else None
    doubt = next((glyph.doubt for glyph in glyphs if glyph.doubt), doubt)
    cell = Cell(
        UNMAPPED.sub("" if is_bullet else "\ufffd", text).strip(), where._replace(box=(left, top, right, bottom)), doubt
    )
    tallest = max(glyphs, key=lambda glyph: glyph.size)
    return Word(cell, glyphs[0].left, tallest.top, glyphs[-1].right, tallest.bottom)
