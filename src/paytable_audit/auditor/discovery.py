"""Turn the paths that were named into one input for each site."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from paytable_audit.auditor.settings import POLICY_NAMES
from paytable_audit.loaders import FORMAT_OF_SUFFIX, load, read_source
from paytable_audit.loaders.options import Options
from paytable_audit.model.place import Location, Remark, UnreadableError, UsageError
from paytable_audit.reader.hints import Hints
from paytable_audit.reader.text.vocabulary import mentions_payouts

MANIFEST = ".paytable-audit-report"
"""Marks a report folder, and lists the files in it that are ours."""

STDIN = "stdin"
_TOOLING = {"node_modules", "__pycache__", "venv"}
_OTHER_FORMATS = (".xlsb", ".numbers", ".doc", ".odt", ".rtf", ".gif", ".bmp", ".tif", ".tiff", ".heic")


_OUR_OPENING = re.compile(
    rb'\s*\{\s*"schema_version": ?\d+,\s*"verdict"|site,file,verdict,|(?:PASS|FAIL|INCOMPLETE) +\S[^\n]*: '
    rb"|::\w+ file=|paytable-audit: "
)
_OUR_NAME = re.compile(rb'name="generator" content="paytable-audit|<!-- paytable-audit|"name": ?"paytable-audit"')
_POINTS = re.compile(rb"(?:f\0?i\0?l\0?e|r\0?o\0?u\0?n\0?d\0?s)\W*:")


def is_our_output(content: bytes) -> bool:
    return bool(_OUR_OPENING.match(content, 0, 600) or _OUR_NAME.search(content, 0, 600))


def _is_replaceable(file: str) -> bool:
    """Whether a file that this run will write is an earlier result, rather than a table named by mistake."""
    try:
        content = read_source(file).content
    except UnreadableError:
        return True
    return not content or is_our_output(content)


class Input(NamedTuple):
    file: str
    named: bool = True  # on the command line, and so never passed over
    content: bytes | None = None  # of standard input
    problem: str | None = None  # known without opening it
    may_need_ocr: bool = False


@dataclass
class Found:
    inputs: list[Input] = field(default_factory=list)
    passed_over: list[Remark] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)
    files: list[str] = field(default_factory=list)  # the inputs, and all that they point at


def named_input(path: str, stdin: bytes | None) -> Input:
    """A file named on the command line, where - is standard input."""
    return Input(STDIN, content=stdin or b"", may_need_ocr=True) if path == "-" else Input(os.path.normpath(path))


def discover(
    paths: Iterable[str],
    stdin: bytes | None = None,
    policy: str | None = None,
    outputs: Iterable[str | None] = (),
    rounds: Sequence[str] = (),
) -> Found:
    """The run's own policy and output files are not inputs, though they may lie in an input folder."""
    found = Found()
    own = {os.path.realpath(path) for path in (policy, *filter(_is_replaceable, filter(None, outputs))) if path}
    inputs: dict[str, Input] = {}
    for path in paths:
        if path == "-":
            inputs[path] = named_input(path, stdin)
        elif Path(path).is_dir():
            found.folders.append(os.path.normpath(path))
            inside = list(_walk(path, own, found.passed_over))
            for item in inside or [Input(os.path.normpath(path), problem=NO_TABLES_INSIDE)]:
                inputs.setdefault(os.path.realpath(item.file), item)
        else:
            inputs[os.path.realpath(path)] = named_input(path, stdin)
    pointers = {key: list(_references(item)) for key, item in inputs.items()}
    claimed = {os.path.realpath(file) for files in pointers.values() for file in files}
    claimed |= set(map(os.path.realpath, rounds))
    for key, item in inputs.items():
        if key not in claimed or pointers[key]:
            kinds = {_kind(file) for file in (item.file, *pointers[key])}
            found.inputs.append(item._replace(may_need_ocr=True) if kinds & {"pdf", "image"} else item)
    if rounds and len(found.inputs) != 1:
        raise UsageError(
            "--rounds is the history of one site; name one table or site file besides it, or list the site's "
            "tables and its `rounds` in a site file"
        )
    found.files = [*inputs, *claimed]
    found.passed_over = [note for note in found.passed_over if os.path.realpath(note.location.file) not in claimed]
    return found


NO_TABLES_INSIDE = "this folder holds no payout table; add table files or site files to it"


def _kind(file: str) -> str | None:
    return FORMAT_OF_SUFFIX.get(Path(file).suffix.lower())


def _walk(top: str, own: set[str], passed_over: list[Remark]) -> Iterator[Input]:
    errors: list[OSError] = []
    seen = set()
    for folder, folders, files in os.walk(top, onerror=errors.append, followlinks=True):
        is_report = MANIFEST in files and folder != top
        if is_report:
            passed_over.append(Remark("a report of ours", Location(os.path.normpath(folder))))
        if is_report or os.path.realpath(folder) in seen:
            folders.clear()
            continue
        seen.add(os.path.realpath(folder))
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _TOOLING)
        for name in sorted(name for name in files if name[0] != "." and not name.startswith("~$")):
            file = os.path.normpath(Path(folder, name))
            if name in POLICY_NAMES or (own and os.path.realpath(file) in own):
                passed_over.append(Remark("a policy or result file", Location(file)))
            elif _kind(name):
                yield Input(file, named=False)
            elif name.lower().endswith(_OTHER_FORMATS) and mentions_payouts(name):
                yield Input(file, problem="this format cannot be read; save the table as CSV, XLSX, PDF or PNG")
            else:
                passed_over.append(Remark("not a format that holds tables", Location(file)))
    for error in errors:
        yield Input(str(error.filename), problem="this folder cannot be listed; check its permissions")


def _references(item: Input) -> Iterator[str]:
    """The files that an input points at, if it is a site file. They are audited as part of that site."""
    if item.content is not None or item.problem or _kind(item.file) != "tree":
        return
    from paytable_audit.sites.site_file import is_site_file, read_site_file

    try:
        source = read_source(item.file)
        tree = load(source, Options()).tree if _POINTS.search(source.content) else None
    except UnreadableError:
        return
    if tree is not None and is_site_file(tree, item.file):
        site = read_site_file(tree, item.file, Hints())
        yield from (reference.file for reference in site.references)
        yield from (history.file for history in site.histories)
