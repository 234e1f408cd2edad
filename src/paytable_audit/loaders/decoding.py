"""Bytes to text, in the encodings that editors, spreadsheets and browsers write."""

import math
import re

from charset_normalizer import CharsetMatch, from_bytes

from paytable_audit.model import limits
from paytable_audit.model.place import Location, UnreadableError

_UNICODE = ["utf_8", "utf_32", "utf_16"]  # these prove themselves, by decoding or by their mark
_UNDECLARED = ["cp1254", "cp1251", "utf_16_le", "utf_16_be"]  # cp1254 is cp1252 with Turkish letters for Icelandic
_JUDGED_BYTES = 16_384  # the whole file must decode, but only this much of it is judged
_HANDICAP = {"cp1251": 0.01, "utf_16_le": 0.4, "utf_16_be": 0.4}  # noise by which each must beat Latin letters
_WEIGHT = {"cp1251": 3}  # markup and figures dilute the noise of both code pages alike, so it is their ratio that tells
_CONTROL = re.compile(r"\A.{0,200}[\x01-\x08]", re.DOTALL)  # further on, minified code has them in its strings
_ARCHIVES = (".har", ".mhtml", ".mht")  # mostly pictures; each text inside has the limit of a text file
_META_CHARSET = re.compile(rb"""<meta\s[^<>]{0,200}?charset\s*=\s*["']?(?!utf)([\w-]+)""", re.IGNORECASE)


def decode(content: bytes, file: str) -> str:
    """The text, with every line end as a newline."""
    if len(content) > limits.TEXT_BYTES and not file.lower().endswith(_ARCHIVES):
        raise too_long(Location(file))
    encodings = _UNICODE + (_declared(content) or _UNDECLARED)
    readings = from_bytes(
        content, 1, _JUDGED_BYTES, threshold=math.inf, cp_isolation=encodings, preemptive_behaviour=False
    )
    best = min((reading for reading in readings if _is_text(str(reading))), key=_rank, default=None)
    if best is None:
        raise UnreadableError(
            "this is not text in UTF-8, UTF-16 or a Windows code page; save it as UTF-8, or as XLSX or PDF",
            Location(file),
        )
    return str(best).rstrip("\x1a").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _is_text(text: str) -> bool:
    return "\0" not in text and not _CONTROL.match(text)


def _rank(reading: CharsetMatch) -> tuple[bool, float]:
    """The library's own order favours the fewest symbols, which turns `×1.13` into Cyrillic even in valid UTF-8."""
    name = reading.encoding
    return name not in _UNICODE, reading.chaos * _WEIGHT.get(name, 1) + _HANDICAP.get(name, 0)


def _declared(content: bytes) -> list[str]:
    """The code page that a web page names in its `<meta>` tag, as a browser understands the name."""
    match = _META_CHARSET.search(content, 0, 4096)
    if match is None:
        return []
    import webencodings
    from charset_normalizer.utils import iana_name

    encoding = webencodings.lookup(match[1].decode())
    return [iana_name(encoding.codec_info.name, strict=False)] if encoding else []


def too_long(location: Location) -> UnreadableError:
    return UnreadableError(
        f"a text may be at most {limits.TEXT_BYTES // 10**6} MB; save the table on its own", location
    )


def too_many_cells(file: str) -> UnreadableError:
    return UnreadableError(
        f"a file may hold at most {limits.CELLS:,} cells, in at most {limits.COLUMNS:,} columns; split it, or save "
        "the table on its own",
        Location(file),
    )


def too_deep(location: Location) -> UnreadableError:
    return UnreadableError(f"lists and mappings may nest at most {limits.NESTING} deep; flatten them", location)
