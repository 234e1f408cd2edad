"""Which comments belong to a literal: those directly above it, and the one beside it."""

import re
from bisect import bisect_left
from collections.abc import Iterator

from paytable_audit.loaders.code.terms import Term
from paytable_audit.loaders.positions import Passage
from paytable_audit.model.document import Cell

_LINE = re.compile(r"[^\n]+")
_OPENING = re.compile(r"""\s*(?:--\[=*\[|[rRuU]?(?:"{3}|'{3})|//!|#+)?(?:[\s=*/]|-(?![0-9]))*+""")
_CLOSINGS = ("*/", "]]", '"""', "'''")
_ABOVE = re.compile(r"[ \t]*+\n?[ \t]*+")
_BESIDE = re.compile(r"[ \t,;]*+")
_LINE_END = re.compile(r"[ \t]*+(?:\n|\Z)")


class Comments:
    def __init__(self, passage: Passage, comments: list[Term]) -> None:
        self.passage, self.comments = passage, comments
        self.starts = [comment.start for comment in comments]
        self.used: set[int] = set()

    def take(self, start: int, *ends: int) -> Cell | None:
        """The comments above `start`, and those that end the line after any of `ends`. Each is given out once."""
        if not self.comments:
            return None
        found = sorted({*self._above(start), *(at for end in ends for at in self._beside(end))} - self.used)
        self.used.update(found)
        lines = [line for at in found for line in lines_of(self.passage, self.comments[at])]
        return Cell("\n".join(line.text for line in lines), lines[0].location) if lines else None

    def unused(self) -> list[Term]:
        return [comment for at, comment in enumerate(self.comments) if at not in self.used]

    def _above(self, start: int) -> Iterator[int]:
        for at in range(bisect_left(self.starts, start) - 1, -1, -1):
            comment = self.comments[at]
            trails_other_code = not comment.starts_line and self._ends_line(comment)
            if trails_other_code or not _ABOVE.fullmatch(self.passage.text, comment.end, start):
                return
            yield at
            start = comment.start

    def _beside(self, end: int) -> Iterator[int]:
        at = bisect_left(self.starts, end)
        is_next = at < len(self.starts) and _BESIDE.fullmatch(self.passage.text, end, self.starts[at])
        if is_next and self._ends_line(self.comments[at]):
            yield at

    def _ends_line(self, comment: Term) -> bool:
        return bool(_LINE_END.match(self.passage.text, comment.end))


def lines_of(passage: Passage, comment: Term) -> Iterator[Cell]:
    """The lines of a comment or docstring that say something, without their markers."""
    body = next((comment.text.removesuffix(end) for end in _CLOSINGS if comment.text.endswith(end)), comment.text)
    for line in _LINE.finditer(body):
        opening = _OPENING.match(line[0])
        start = opening.end() if opening else 0
        if text := line[0][start:].rstrip(" \t=*-"):
            yield Cell(text, passage.locate(comment.start + line.start() + start))
