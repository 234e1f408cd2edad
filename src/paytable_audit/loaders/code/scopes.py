"""The pairs found in one block, where assignments to the entries of one name add up to a mapping."""

from paytable_audit.loaders.code.literals import Pair
from paytable_audit.model.document import Cell, Mapping, Node


class Scope:
    def __init__(self, in_function: bool = False, labelled: bool = False) -> None:
        self.in_function = in_function
        self.labelled = labelled  # under a `case` or an `if` that names a value, so that a lone figure has a key
        self.pairs: list[Pair] = []
        self._filling: dict[str, dict[tuple[str, ...], Mapping]] = {}
        self._comments: dict[str, Cell | None] = {}

    def restart(self, name: Cell, comment: Cell | None) -> None:
        """The name has a new value, so later entries go to a new mapping, which takes this comment."""
        self._filling.pop(name.text, None)
        self._comments[name.text] = comment

    def put(self, name: Cell, keys: list[Cell], value: Node) -> None:
        """`name[key][key] = value`."""
        mappings = self._filling.setdefault(name.text, {})
        pairs = self.pairs
        path: tuple[str, ...] = ()
        for key in (name, *keys[:-1]):
            path = (*path, key.text)
            if path not in mappings:
                mappings[path] = Mapping([], key.location, self._comments.pop(name.text, None))
                pairs.append((key, mappings[path]))
            pairs = mappings[path].pairs
        pairs.append((keys[-1], value))
