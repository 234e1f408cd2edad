"""The desk's folder. No site or source outside it is read or written, and no file in it is replaced unasked."""

import hashlib
import os
import re
import secrets
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import count
from pathlib import Path, PurePath

from paytable_audit.auditor.discovery import MANIFEST, Input, discover
from paytable_audit.auditor.settings import POLICY_NAMES, nearest_policy
from paytable_audit.desk.draft import DeskError, Draft, draft_of, parsed
from paytable_audit.loaders import FORMAT_OF_SUFFIX, read_source, source_of
from paytable_audit.loaders.decoding import decode
from paytable_audit.model.place import UnreadableError
from paytable_audit.reports.files import write_text

Upload = tuple[str, bytes]
_SUFFIX = ".site.yaml"
_OUTSIDE = "this site points at a file outside the desk's folder; copy the file in, or use `check`"


def version_of(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        self._steps: dict[str, list[tuple[str, str]]] = defaultdict(list)  # the text before and after each
        self._lock = threading.RLock()

    def holds(self, path: str | Path) -> bool:
        return Path(os.path.realpath(self.root / path)).is_relative_to(self.root)

    def path(self, name: str) -> Path:
        if "\0" in name or not self.holds(name) or not (self.root / name).is_file():
            raise DeskError(f"{name} is not a file in the desk's folder")
        return self.root / name

    def contents(self) -> tuple[list[str], list[str]]:
        """The site files, and the other files that may hold tables and that no site points at."""
        sites: list[str] = []
        loose: list[str] = []
        for file in self._files():
            name = file.relative_to(self.root).as_posix()
            (sites if self.is_site(name) else loose).append(name)
        claimed = {file for name in sites for file in self._needs(name)}
        return sites, [name for name in loose if os.path.realpath(self.root / name) not in claimed]

    def _files(self) -> Iterator[Path]:
        for folder, folders, files in os.walk(self.root):  # follows no link to a folder
            folders[:] = [] if MANIFEST in files else sorted(name for name in folders if name[0] != ".")
            for name in sorted(files) if MANIFEST not in files else ():
                path = Path(folder, name)
                is_table = path.suffix.lower() in FORMAT_OF_SUFFIX and name[0] != "." and name not in POLICY_NAMES
                if is_table and self.holds(path) and path.is_file():
                    yield path

    def is_site(self, name: str) -> bool:
        if FORMAT_OF_SUFFIX.get(PurePath(name).suffix.lower()) != "tree":
            return False
        try:
            return parsed(name, read_source(str(self.path(name))).content) is not None
        except UnreadableError:
            return name.endswith(_SUFFIX)  # one of ours that was broken in an editor, and its audit says where

    def _needs(self, name: str) -> list[str]:
        return sorted(discover([str(self.path(name))]).files)

    def input_for(self, name: str) -> Input:
        return Input(name, problem=None if all(map(self.holds, self._needs(name))) else _OUTSIDE)

    def stamp(self, name: str) -> tuple[object, ...]:
        """Changes whenever the site's result may. Waivers expire, so the date is part of it."""
        paths = filter(None, (*map(Path, filter(self.holds, self._needs(name))), nearest_policy()))
        return date.today(), *((path, s.st_ino, s.st_mtime_ns, s.st_size) for path in paths if (s := _status(path)))

    def text(self, name: str) -> str:
        return decode(read_source(str(self.path(name))).content, name)

    def store(self, name: str, content: bytes) -> str:
        """Under the nearest name that is free."""
        plain = re.sub(r"[^\w .()+-]", "_", re.split(r"[/\\]", name)[-1]).strip(". ") or "source"
        suffix = _SUFFIX if plain.endswith(_SUFFIX) else PurePath(plain).suffix
        stem, suffix = plain.removesuffix(suffix)[:60], suffix[:12]
        draft = self.root / f".{secrets.token_hex(6)}.tmp"
        names = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
        with self._lock:
            free = next(n for n in names if n.lower() not in POLICY_NAMES and not os.path.lexists(self.root / n))
            try:
                draft.write_bytes(content)
                draft.replace(self.root / free)
            finally:
                draft.unlink(missing_ok=True)
        return free

    def admit(self, uploads: Sequence[Upload]) -> tuple[list[str], list[str]]:
        """The names of the copies, and why each of the other files was turned away."""
        stored, refused = [], []
        for name, content in uploads:
            try:
                stored.append(self.store(name, source_of(name, content).content))
            except UnreadableError as error:
                refused.append(str(error))
        return stored, refused

    def start_site(self, title: str, files: Sequence[str]) -> str:
        title = title.strip() or PurePath(files[0]).stem
        draft = Draft("")
        draft.describe({"site": title})
        for file in files:
            draft.add(file)
        slug = re.sub(r"\W+", "-", title.lower()).strip("-")[:40] or "new"
        return self.store(slug + _SUFFIX, draft.text.encode())

    def edit(self, name: str, version: str, change: Callable[[Draft], object]) -> None:
        """`version` is that of the text that the reviewer was looking at."""
        with self._lock:
            before = self._current(name, version)
            draft = draft_of(name, before)
            change(draft)
            after = draft.text
            if fresh := sorted(_mistakes(name, after) - _mistakes(name, before)):
                raise DeskError(fresh[0].replace("`", ""))
            if after != before:
                write_text(self.path(name), [after])
                self._steps[name].append((before, after))

    def can_undo(self, name: str) -> bool:
        return bool(self._steps[name]) and self._steps[name][-1][1] == self.text(name)

    def undo(self, name: str, version: str) -> None:
        with self._lock:
            self._current(name, version)
            if not self.can_undo(name):
                raise DeskError("there is no step to undo")
            write_text(self.path(name), [self._steps[name][-1][0]])
            self._steps[name].pop()

    def _current(self, name: str, version: str) -> str:
        if version_of(text := self.text(name)) != version:
            raise DeskError("the site file has changed since this page was shown; look again, and repeat the step")
        return text


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None  # the audit says why


def _mistakes(name: str, text: str) -> set[str]:
    site = parsed(name, text.encode("utf-8", "replace"))
    return {problem.message for problem in site.reading.problems} if site else {"this would be no site file"}
