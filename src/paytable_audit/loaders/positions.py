"""From an offset in a text to its place in a file, also where the text is a part of the file or was escaped in it."""

import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from paytable_audit.model.place import Location


class Passage(NamedTuple):
    """A text that knows where each of its characters stood."""

    text: str
    locate: Callable[[int], Location]

    @classmethod
    def whole(cls, text: str, file: str) -> "Passage":
        starts = line_starts(text)

        def locate(offset: int) -> Location:
            line = bisect_right(starts, offset)
            character = offset - starts[line - 1] + 1
            return Location(file, line, character, character)

        return cls(text, locate)

    @classmethod
    def at(cls, text: str, location: Location) -> "Passage":
        """A text that cannot be traced character by character, such as one unpacked from base64."""
        return cls(text, lambda _: location)

    @property
    def file(self) -> str:
        return self.locate(0).file

    def part(self, start: int, end: int) -> "Passage":
        locate = self.locate
        return Passage(self.text[start:end], lambda offset: locate(start + offset))

    def hidden(self) -> "Passage":
        locate = self.locate
        return Passage(self.text, lambda offset: locate(offset)._replace(hidden=True))

    def replaced(self, pattern: re.Pattern[str], replacement: Callable[[str], str]) -> "Passage":
        """The text with each match replaced, still located in the file."""
        new_offsets, old_offsets = [0], [0]

        def replace(match: re.Match[str]) -> str:
            text = replacement(match[0])
            new_offsets.append(new_offsets[-1] + match.start() - old_offsets[-1] + len(text))
            old_offsets.append(match.end())
            return text

        def locate(offset: int) -> Location:
            at = bisect_right(new_offsets, offset) - 1
            return self.locate(old_offsets[at] + offset - new_offsets[at])

        return Passage(pattern.sub(replace, self.text), locate)

    def pieced(self, pieces: list[tuple[str, int]]) -> "Passage":
        """A text joined from pieces, each with the offset at which it stands in this one."""
        starts = list(accumulate((len(text) for text, _ in pieces[:-1]), initial=0))

        def locate(offset: int) -> Location:
            at = bisect_right(starts, offset) - 1
            return self.locate(pieces[at][1] + offset - starts[at] if pieces else 0)

        return Passage("".join(text for text, _ in pieces), locate)

    def with_newlines(self) -> "Passage":
        return self.replaced(re.compile("\r\n?"), lambda _: "\n") if "\r" in self.text else self


def line_starts(text: str) -> list[int]:
    return [0, *(match.end() for match in re.finditer("\n", text))]
