"""The word file of bet histories."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from paytable_audit.reader.text.vocabulary import fold

_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")


@cache
def section(name: str) -> dict[str, Any]:
    found: dict[str, Any] = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))[name]
    return found


@cache
def listed(name: str, key: str) -> frozenset[str]:
    return frozenset(map(fold, section(name)[key]))


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", fold(_CAMEL.sub(" ", text[:200]))))


def means(text: str, meaning: str) -> bool:
    """Whether a value is one of the words for `won`, `yes` and so on."""
    return " ".join(words_of(text)) in listed("values", meaning)


def is_blank(text: str) -> bool:
    return text.strip().lower() in listed("values", "blank")
