"""Join the documents of a file's parts: its fences, scripts, pictures or responses."""

from collections.abc import Callable

from paytable_audit.model.document import Cell, Document, Node
from paytable_audit.model.place import UnreadableError


def extend(document: Document, more: Document) -> None:
    document.parts += more.parts
    document.problems += more.problems
    document.notices += more.notices
    document.set_aside += more.set_aside


def of_tree(root: Node | None) -> Document:
    return Document([] if root is None else [[root] if isinstance(root, Cell) else root])


def or_problem(load: Callable[[], Document]) -> Document:
    """A part that cannot be read is a problem, and the rest of its file is still read."""
    try:
        return load()
    except UnreadableError as error:
        return Document(problems=[error.problem])
