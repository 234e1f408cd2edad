"""A browser's network capture (HAR): the body of each response, under the words of its address."""

import binascii
import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import unquote

from paytable_audit.loaders import json_tree, snippets
from paytable_audit.loaders.combining import extend, or_problem
from paytable_audit.loaders.decoding import decode, too_long
from paytable_audit.loaders.options import Options
from paytable_audit.loaders.positions import Passage
from paytable_audit.model import limits
from paytable_audit.model.document import Cell, Document, Mapping, Series
from paytable_audit.model.place import Location, Remark, UnreadableError

_READ = re.compile("json|script|html|text/plain|csv|^$")
_PATH = re.compile(r"(?:\w+://[^/?#]*)?([^?#]*)(?:\?([^#]*))?")
_SETTING = re.compile(r"(?:^|&)([A-Za-z]{3,12})=([A-Za-z]{1,12}|[0-9]{1,2})(?=&|$)")


def load(passage: Passage, options: Options) -> Document:
    document = Document()
    known: set[tuple[str, str]] = set()
    for address, content, body in _responses(passage):
        media_type, name = str(content.get("mimeType", "")).lower(), _words(address)
        if not _READ.search(media_type):
            continue
        if body is None and content.get("size") and options.worth_reading(name):
            message = f"the capture lacks the body of {name}; save it again with content"
            document.notices.append(Remark(message, Location(passage.file)))
        if body is not None and (name, body.text) not in known:
            known.add((name, body.text))
            read = partial(_body, body, content.get("encoding") == "base64", media_type, options)
            extend(document, _named(or_problem(read), name))
    return document


def _responses(passage: Passage) -> Iterator[tuple[str, dict[str, Any], Passage | None]]:
    """Each response's address, its `content` object, and its body as it stands between the quotes."""
    text, starts = _with_numbered_bodies(passage.text)
    try:
        entries = json.loads(text, strict=False)["log"]["entries"]
        found = [(str(entry["request"]["url"]), dict(entry["response"].get("content", {}))) for entry in entries]
    except (ValueError, RecursionError, LookupError, TypeError, AttributeError):
        message = "this is not a whole HAR file; save it again from the browser's network panel"
        raise UnreadableError(message, Location(passage.file)) from None
    for address, content in found:
        span = starts.get(str(content.get("text")))
        yield address, content, passage.part(*span) if span and span[0] < span[1] else None


def _with_numbered_bodies(text: str) -> tuple[str, dict[str, tuple[int, int]]]:
    """Swap each `text` for a name of its place, as the JSON parser tells no places."""
    spans = {}

    def swap(match: re.Match[str]) -> str:
        if match[1] is None:
            return match[0]
        spans[f"at {match.start()}"] = match.start(1) + 1, match.end(1) - 1
        return f'"text": "at {match.start()}"'

    return re.sub(rf'"text"\s*:\s*({json_tree.STRING.pattern})|{json_tree.STRING.pattern}?', swap, text), spans


def _words(address: str) -> str:
    """`/api/plinko/config?rows=8&_=17039` is `api plinko config rows 8`."""
    parts = _PATH.match(address[:2000])
    path, query = (parts[1], parts[2] or "") if parts else ("", "")
    settings = [word for pair in _SETTING.findall(query) for word in pair]
    return " ".join([*re.findall(r"[^\W_]+", re.sub(r"\.\w+$", "", unquote(path))), *settings])


def _body(escaped: Passage, is_base64: bool, media_type: str, options: Options) -> Document:
    body = json_tree.unescaped(escaped)
    if is_base64:
        body = Passage.at(_unpacked(body), body.locate(0))
    if len(body.text) > limits.TEXT_BYTES:
        raise too_long(body.locate(0))
    body = body.with_newlines()
    if "html" in media_type and not json_tree.is_json(body.text):
        from paytable_audit.loaders.web import page

        return page.load(body, options)
    return snippets.script(body) if re.search("json|script", media_type) else snippets.listing(body, "")


def _unpacked(body: Passage) -> str:
    try:
        return decode(binascii.a2b_base64(body.text + "=="), body.file)
    except (ValueError, UnreadableError):
        raise UnreadableError(
            "this response is damaged, too large or no text; capture it again", body.locate(0)
        ) from None


def _named(document: Document, name: str) -> Document:
    for at, part in enumerate(document.parts):
        if isinstance(part, Series | Mapping) and not part.location.hidden:
            document.parts[at] = Mapping([(Cell(name, part.location), part)], part.location)
    return document
