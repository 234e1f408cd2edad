"""Change a site file, keeping its comments, its order and its figures as they were typed."""

import io
import os
from collections.abc import Mapping
from copy import deepcopy
from pathlib import PurePath
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.error import YAMLError
from ruamel.yaml.resolver import VersionedResolver

from paytable_audit.loaders import load, source_of
from paytable_audit.loaders.options import Options
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.selection import Part
from paytable_audit.sites.parts import PART_KEYS
from paytable_audit.sites.site_file import SiteFile, is_site_file, read_site_file

Keys = dict[str, Any]


class DeskError(Exception):
    """A step was not taken. The message says why, and what to do."""


class _AllText(VersionedResolver):
    """Every scalar is text, so that `1.10` and `007` are written back as they stand."""

    @property
    def versioned_resolver(self) -> Any:
        return {}


def _yaml() -> YAML:
    yaml = YAML()
    yaml.Resolver = _AllText
    yaml.preserve_quotes = True
    yaml.width = 10**6
    yaml.indent(mapping=2, sequence=4, offset=2)
    return yaml


def parsed(name: str, content: bytes) -> SiteFile | None:
    """The site file as the audit reads it, if it is one."""
    tree = load(source_of(name, content), Options()).tree
    return read_site_file(tree, name, Hints()) if tree is not None and is_site_file(tree, name) else None


def keys_in(text: str) -> Keys:
    """`lines: 3-9, game: mines` as a mapping, which is written on one line again."""
    try:
        keys: Keys = _yaml().load(f"{{{text}}}")
    except YAMLError:
        raise DeskError(f"`{text}` is not a list of keys and values; correct it") from None
    return keys


def part_named(selector: str) -> Part | None:
    """The part that a site file would select by these keys."""
    site = parsed("part.yaml", f"games: [{{file: any, {selector}}}]".encode())
    return site.references[0].hints.selection.chosen if site and site.references else None


def _part_of(entry: Keys) -> Keys:
    return {key: entry[key] for key in PART_KEYS if key in entry}


def _put(target: Keys, keys: Mapping[str, Any]) -> None:
    """An empty value takes its key away."""
    for key, value in keys.items():
        if value == "":
            target.pop(key, None)
        elif isinstance(value, dict) and isinstance(target.get(key), dict):
            target[key].update(value)
        elif target.get(key) != value:
            target[key] = deepcopy(value)
    if keys.get("advertised_rtp"):
        target.pop("house_edge", None)


class Draft:
    """Files are named as the site file names them."""

    def __init__(self, text: str) -> None:
        try:
            self.top = _yaml().load(text) if text else CommentedMap(site="", games=[])
        except YAMLError:
            raise DeskError("this site file has a repeated key or broken YAML; correct it in an editor") from None
        if not isinstance(self.top, dict) or not isinstance(self.top.setdefault("games", []), list):
            raise DeskError("`games` must be a list; correct the site file in an editor")

    @property
    def text(self) -> str:
        stream = io.StringIO()
        _yaml().dump(self.top, stream)
        return stream.getvalue()

    @property
    def entries(self) -> list[Keys]:
        """Those that point at a file."""
        return [entry for entry in self.top["games"] if isinstance(entry, dict) and isinstance(entry.get("file"), str)]

    def file_names(self, site_file: str) -> dict[str, str]:
        """From each file as results name it, to its name in the site file."""
        folder = PurePath(site_file).parent
        return {os.path.normpath(folder / entry["file"].replace("\\", "/")): entry["file"] for entry in self.entries}

    def entries_for(self, file: str) -> list[Keys]:
        if not (found := [entry for entry in self.entries if entry["file"] == file]):
            raise DeskError(f"{file} is not a source of this site")
        return found

    def describe(self, particulars: Mapping[str, str]) -> None:
        for key in reversed(list(particulars)):
            if particulars[key] and key not in self.top:
                self.top.insert(int("site" in self.top), key, "")
        _put(self.top, particulars)

    def add(self, file: str) -> None:
        self.top["games"].append(CommentedMap(file=file))

    def remove(self, file: str) -> None:
        self._drop(self.entries_for(file))

    def _drop(self, entries: list[Keys]) -> None:
        for at in reversed(range(len(games := self.top["games"]))):
            if any(games[at] is entry for entry in entries):
                del games[at]

    def state(self, file: str, keys: Keys) -> None:
        """Facts about the whole of a file."""
        entries = self.entries_for(file)
        for entry in entries:
            is_remainder = len(entries) > 1 and not _part_of(entry)  # it may be left no table, so it asks for no game
            _put(entry, {key: value for key, value in keys.items() if key != "game" or not is_remainder})

    def supply(self, file: str, keys: Keys) -> None:
        """One answer for all of a file, but for those parts that have their own."""
        for entry in self.entries_for(file):
            _put(entry, {key: value for key, value in keys.items() if key not in entry or not _part_of(entry)})

    def amend(self, number: int, keys: Keys) -> None:
        if not 0 <= number < len(self.entries):
            raise DeskError("the site file has no such entry; reload the page")
        _put(self.entries[number], keys)

    def select(self, file: str, part: Keys, keys: Keys, alone: bool = False) -> None:
        """Read a part with these keys, and those that the rest of its file has."""
        if not part:
            return self.state(file, keys)
        entries = self.entries_for(file)
        rest = [entry for entry in entries if not _part_of(entry)]
        own = next((entry for entry in entries if _part_of(entry) == dict(part)), None)
        if own is None and alone and rest:
            own = rest.pop()
            _put(own, part)
        elif own is None:
            own = CommentedMap(file=file)
            _put(own, part)
            for entry in rest:
                _put(own, {key: value for key, value in entry.items() if key not in ("typed", "multipliers")})
                entry.pop("game", None)
            self.top["games"].append(own)
        self._drop(rest if alone else [])
        return _put(own, keys)

    def ignore(self, file: str, part: Keys, reason: str) -> None:
        if not part or not reason:
            raise DeskError("select a part, and say why it is no payout table")
        entries = self.entries_for(file)
        own = [entry for entry in entries if _part_of(entry) == dict(part)] if entries[1:] else []
        self._drop(own)
        for entry in self.entries_for(file):
            _append(entry, "ignore", {**part, "reason": reason})

    def type_figure(self, file: str, part: Keys, figure: str) -> None:
        _append(self.entries_for(file)[0], "typed", {**part, "figure": figure})


def draft_of(name: str, text: str) -> Draft:
    if name.lower().endswith(".json"):
        raise DeskError("the desk changes site files in YAML only; change this one in an editor, or rename it to .yaml")
    return Draft(text)


def _append(entry: Keys, key: str, item: Keys) -> None:
    if not isinstance(entry.setdefault(key, []), list):
        entry[key] = [entry[key]]
    line = CommentedMap(deepcopy(item))
    line.fa.set_flow_style()
    entry[key].append(line)
