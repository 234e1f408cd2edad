"""Parts of a file: those that a site file selects or ignores."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from paytable_audit.model.document import Cell, Document, Mapping, Node, Picture, Series
from paytable_audit.model.place import Box, Location

Path = tuple[str, ...]
"""Keys from the top of a tree. An item of a list goes by its position, from 0."""

OUTSIDE = "outside the part that the site file selects"
ELSEWHERE = "read under another entry of the site file"


@dataclass(frozen=True)
class Part:
    """All that meets each of the conditions that are given."""

    lines: tuple[range, ...] = ()
    columns: range | None = None
    sheet: str | None = None
    pages: tuple[int, ...] = ()
    region: Box | None = None
    path: Path | None = None
    places: frozenset[Location] = frozenset()  # of the cells under `path`, or of single figures
    reason: str = ""  # for ignoring it
    stated_at: Location | None = None

    def holds(self, place: Location) -> bool:
        conditions = (
            not self.lines or any(place.line in lines for lines in self.lines),
            self.columns is None or place.column in self.columns,
            self.sheet in (None, place.sheet),
            not self.pages or place.page in self.pages,
            self.region is None or _is_inside(place.box, self.region),
            (self.path is None and not self.places) or place.cell in self.places,
        )
        return all(conditions)

    def within(self, document: Document) -> "Part":
        if self.path is None:
            return self
        trees = (part for part in document.parts if isinstance(part, Series | Mapping))
        cells = (cell for tree in trees for node in _at(tree, self.path) for cell in cells_in(node))
        return replace(self, places=frozenset(cell.location for cell in cells))


@dataclass(frozen=True)
class Selection:
    chosen: Part | None = None
    ignored: tuple[Part, ...] = ()
    elsewhere: tuple[Part, ...] = ()  # what other entries for the same file choose

    def __bool__(self) -> bool:
        return bool(self.chosen or self.ignored or self.elsewhere)

    @property
    def path(self) -> Path:
        return (self.chosen and self.chosen.path) or ()

    def within(self, document: Document) -> "Selection":
        ignored, elsewhere = (tuple(p.within(document) for p in parts) for parts in (self.ignored, self.elsewhere))
        return Selection(self.chosen and self.chosen.within(document), ignored, elsewhere)

    def ignoring(self, place: Location) -> str | None:
        return next((f"ignored: {part.reason}" for part in self.ignored if part.holds(place)), None)

    def excluding(self, place: Location) -> str | None:
        """The reason why a figure here is not this entry's to read."""
        if reason := self.ignoring(place):
            return reason
        if self.chosen and self.chosen.holds(place):
            return None
        if any(part.holds(place) for part in self.elsewhere):
            return ELSEWHERE
        return OUTSIDE if self.chosen else None


def _is_inside(box: Box | None, region: Box) -> bool:
    if box is None:
        return False
    return region[0] <= (box[0] + box[2]) / 2 <= region[2] and region[1] <= (box[1] + box[3]) / 2 <= region[3]


def children_of(node: Node | Picture) -> list[tuple[str, Node]]:
    if isinstance(node, Mapping):
        return [(key.text, value) for key, value in node.pairs]
    return [(str(at), item) for at, item in enumerate(node.items)] if isinstance(node, Series) else []


def cells_in(node: Node | Picture) -> Iterator[Cell]:
    """The values under a node, without the keys."""
    if isinstance(node, Cell):
        yield node
    for _, child in children_of(node):
        yield from cells_in(child)


def _at(node: Node, path: Path) -> Iterator[Node]:
    if not path:
        yield node
    for key, child in children_of(node) if path else ():
        if path[0] in (key, "*"):
            yield from _at(child, path[1:])
