"""Where sentences begin and end. A sentence is the same sentence however its lines break."""

import re
from collections.abc import Sequence

from paytable_audit.model.patterns import pattern
from paytable_audit.reader.text.vocabulary import TITLES, WORD, tokens

_END = pattern(
    r"(?<=[$€£]\d\.)\s+|(?<=[$€£]\d\d\.)\s+|(?<=[^\W\d]{3}[.!?])\s+|(?<=[x×)\d][.!?])\s+(?=[^\W\d])|(?<=%[.!?])\s+"
    r"|(?<=\d\d[.!?])\s+(?=\d+ [^\W\d])|(?<= [a-z]{2}[.!?])\s+(?=[A-Z])|(?<=[。！？])"
)
_STOPS = (".", "!", "?", "。", "！", "？")
_OWN_LINE = pattern(r"[-*•·#@]|\d{1,2}[.)] |\w[\w ()]{0,24}[:=] ?\S")  # a bullet, or a name with its value
_LONGEST = 12  # lines of one sentence


def sentences(text: str) -> list[str]:
    return _END.split(text[:20_000])


def runs_on(before: str, lines: Sequence[str], at: int) -> bool:
    """Whether the line at `at` carries on the text before it."""
    line = lines[at]
    if before.endswith(_STOPS) or _OWN_LINE.match(line) or len(before) > 2_000:
        return False
    if _leaves_off(before) or (re.match(r"[^\W\d]{2}|[ao]\b", line) and line[0].islower()):
        return True
    if before.endswith(":") or not _is_prose(before):
        return line[0].isdigit() and not any(map(str.isdigit, before)) and _ends_a_field(line)
    return not _opens_sentence(line) and _reaches_a_stop(lines, at)


def _leaves_off(text: str) -> bool:
    """Whether it ends on a comma, or on a word such as "of" or "the" that nothing ends on."""
    last = text.rsplit(" ", 1)[-1]
    is_joiner = len(last) < 5 and [token.concept for token in tokens(last)] in (["filler"], ["out_of"], ["range"])
    return text.endswith(",") or (is_joiner and (last.islower() or last == text))


def _is_prose(text: str) -> bool:
    """A title or a label has few words, and a figure at most at its end."""
    *earlier, last = _END.split(text)
    words = last.rpartition(": ")[2].split()
    return bool(earlier) or sum(word.islower() for word in words) > 1 or (len(words) > 1 and _leaves_off(words[0]))


def _ends_a_field(line: str) -> bool:
    return re.match(r"[\d.,–-]+(?: ?%|\.$)", line) is not None


def _opens_sentence(line: str) -> bool:
    """A capital may also be that of a game or of a name that we do not know."""
    first = line.split(" ", 1)[0]
    return first.istitle() and tokens(first)[0].concept not in (WORD, *TITLES)


def _reaches_a_stop(lines: Sequence[str], at: int) -> bool:
    for number, line in enumerate(lines[at : at + _LONGEST]):
        if number and (_OWN_LINE.match(line) or _opens_sentence(line)):
            return False
        if line.endswith(_STOPS) or _END.search(line):
            return True
    return False
