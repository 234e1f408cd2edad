"""What a DOCX file's styles say of a paragraph or a run: a heading's level, a list's number, and unseen text."""

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from paytable_audit.loaders.office.sheets import INVISIBLE, STRUCK
from paytable_audit.model import limits

_OFF = ("0", "false", "off")


def value_of(element: Element, path: str) -> str | None:
    found = element.find(path)
    return None if found is None else found.get("val", "")


class Styles:
    def __init__(self, styles: Element, numbering: Element) -> None:
        self._named = {style.get("styleId"): style for style in styles.iter("style")}
        kinds = {kind.get("abstractNumId"): kind for kind in numbering.iterfind("abstractNum")}
        self._lists = {item.get("numId"): kinds.get(value_of(item, "abstractNumId")) for item in numbering.iter("num")}
        self._counts: Counter[str | None] = Counter()

    def _lineage(self, name: str | None) -> Iterator[Element]:
        for _ in range(limits.NESTING):
            if name is None or name not in self._named:
                return
            yield self._named[name]
            name = value_of(self._named[name], "basedOn")

    def _setting(self, path: str, paragraph: Element, run: Element | None = None) -> str | None:
        own = [paragraph] if run is None else [run, *self._lineage(value_of(run, "rPr/rStyle"))]
        values = (value_of(source, path) for source in (*own, *self._lineage(value_of(paragraph, "pPr/pStyle"))))
        return next((value for value in values if value is not None), None)

    def heading(self, paragraph: Element) -> int:
        for style in self._lineage(value_of(paragraph, "pPr/pStyle")):
            if named := re.fullmatch(r"(?i)heading ([1-9])|title", value_of(style, "name") or ""):
                return int(named[1] or 1)
        level = self._setting("pPr/outlineLvl", paragraph) or "9"
        return (int(level) + 1) % 10  # level 9 is body text

    def unseen(self, run: Element, paragraph: Element, is_shaded: bool) -> str | None:
        """`is_shaded` says that something may lie behind the text, against which white would show."""
        for tag, reason in (("strike", STRUCK), ("dstrike", STRUCK), ("vanish", INVISIBLE)):
            if self._setting(f"rPr/{tag}", paragraph, run) not in (None, *_OFF):
                return reason
        if is_shaded or (value_of(run, "rPr/color") or "").upper() != "FFFFFF":
            return None
        grounds = [self._setting(f"rPr/{tag}", paragraph, run) for tag in ("shd", "highlight")]
        return INVISIBLE if {*grounds, self._setting("pPr/shd", paragraph)} == {None} else None

    def is_shaded(self, table: Element) -> bool:
        sources = (table, *self._lineage(value_of(table, "tblPr/tblStyle")))
        return any(source.find(".//shd") is not None for source in sources)

    def is_raised(self, run: Element, paragraph: Element) -> bool:
        return self._setting("rPr/vertAlign", paragraph, run) == "superscript"

    def number(self, paragraph: Element) -> str:
        """The number that Word prints before the next item of a plain numbered list, or nothing."""
        name = self._setting("pPr/numPr/numId", paragraph)
        kind = self._lists.get(name)
        level = None if kind is None else kind.find("lvl[@ilvl='0']")
        if (
            level is None
            or value_of(level, "numFmt") != "decimal"
            or value_of(paragraph, "pPr/numPr/ilvl") not in (None, "0")
        ):
            return ""
        self._counts[name] += 1
        number = int(value_of(level, "start") or 1) + self._counts[name] - 1
        return (value_of(level, "lvlText") or "").replace("%1", str(number))
