"""The base of the values that are made for every cell and every bet."""

from typing import Self

from msgspec import Struct, structs


class Record(Struct, frozen=True, gc=False):
    """A batch makes millions of these, and a named tuple takes four times as long. None may be part of a cycle."""

    def _replace(self, **changes: object) -> Self:
        return structs.replace(self, **changes)
