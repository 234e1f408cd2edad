"""A page saved as a single file (MHTML), with its frames, style sheets and pictures."""

import binascii
import re
from collections.abc import Iterator
from email.message import Message
from email.parser import HeaderParser
from itertools import pairwise
from typing import NamedTuple

from paytable_audit.loaders.combining import extend
from paytable_audit.loaders.decoding import too_long
from paytable_audit.loaders.options import Options
from paytable_audit.loaders.positions import Passage
from paytable_audit.loaders.web import page
from paytable_audit.model import limits
from paytable_audit.model.document import Document
from paytable_audit.model.place import Location, UnreadableError

_QUOTED = re.compile(r"(?:=\n|=[0-9A-Fa-f]{2})++")


class _Part(NamedTuple):
    headers: Message
    body: Passage

    @property
    def transfer(self) -> str:
        return str(self.headers.get("content-transfer-encoding", "")).strip().lower()

    @property
    def address(self) -> str:
        return str(self.headers.get("content-location") or f"cid:{str(self.headers.get('content-id')).strip('<>')}")

    def content(self) -> bytes:
        raw = self.body.text.encode()
        try:
            return binascii.a2b_base64(raw + b"==") if self.transfer == "base64" else binascii.a2b_qp(raw)
        except binascii.Error:
            raise UnreadableError("this part of the page is damaged; save it again", self.body.locate(0)) from None

    def text(self) -> Passage:
        if len(self.body.text) > limits.TEXT_BYTES:
            raise too_long(self.body.locate(0))
        charset = self._charset()
        if self.transfer == "base64":
            return Passage.at(self.content().decode(charset, "replace"), self.body.locate(0)).with_newlines()
        if self.transfer != "quoted-printable":
            return self.body
        return self.body.replaced(_QUOTED, lambda run: binascii.a2b_qp(run).decode(charset, "replace")).with_newlines()

    def _charset(self) -> str:
        declared = re.search(r"""charset=(?:3D)?["']?([\w-]+)""", self.body.text[:2000])
        name = self.headers.get_content_charset() or (declared[1] if declared else "utf-8")
        try:
            b"a".decode(name, "replace")
        except (LookupError, ValueError):
            return "utf-8"
        return name


def load(passage: Passage, options: Options) -> Document:
    parts = list(_parts(passage))
    pages = [part for part in parts if part.headers.get_content_type() == "text/html"]
    if not pages:
        raise UnreadableError("this archive holds no web page; save the page again", Location(passage.file))
    sheets = [part.text().text for part in parts if part.headers.get_content_type() == "text/css"]
    saved = {part.address: part.content() for part in parts if part.headers.get_content_maintype() == "image"}
    document = Document()
    for part in pages:  # the page, and then its frames, which have style sheets of their own
        extend(document, page.load(part.text(), options, sheets if part is pages[0] else (), saved))
    return document


def _parts(passage: Passage) -> Iterator[_Part]:
    """Split here, because the email package does not say where a part's body stands in the file."""
    whole = _part(passage)
    boundary = whole.headers.get_boundary()
    if boundary is None:
        yield whole
        return
    marks = list(re.finditer(rf"^--{re.escape(boundary)}(--)?[ \t]*$\n?", passage.text, re.MULTILINE))
    if not marks or not marks[-1][1]:
        raise UnreadableError("this archive is cut short; save the page again", passage.locate(len(passage.text)))
    for mark, following in pairwise(marks):
        yield _part(passage.part(mark.end(), following.start()))


def _part(passage: Passage) -> _Part:
    head = passage.text.partition("\n\n")[0]
    return _Part(HeaderParser().parsestr(head), passage.part(len(head) + 2, len(passage.text)))
