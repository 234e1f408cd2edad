"""What sets one language's tokens apart from another's: comments, strings, and how a block is written."""

from typing import Literal, NamedTuple

# A closing delimiter is optional in every pattern, so that no text is scanned twice when it is missing.
_SLASHES = r"//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)"
_HASH = r"#[^\n]*"
_DOUBLE = r'"(?:[^"\\\n]++|\\[\s\S])*+"?'
_SINGLE = r"'(?:[^'\\\n]++|\\[\s\S])*+'?"
_TRIPLE = r'"""(?s:.*?)(?:"""|\Z)' + r"|'''(?s:.*?)(?:'''|\Z)"
_CHARACTER = r"'(?:\\.[^'\n]{0,8}|[^'\n])'"
_TEMPLATE = r"`(?:[^`\\$]++|\\[\s\S]|\$\{(?:[^`{}]|`[^`]{0,400}+`|\{[^{}]{0,400}+\}){0,400}+\}|\$)*+`?"
_REGEX = (
    r"(?:(?<=[(,=:\[!&|?{;])|(?<=return)|(?<==>)) ?/(?![/*>])(?:[^/\\\n\[]|\\.|\[(?:[^\]\\\n]|\\.){0,99}+\]){1,400}+/"
)
_LONG_BRACKETS = r"\[(?P<{0}>=*)\[(?s:.*?)(?:\](?P={0})\]|\Z)"


class Language(NamedTuple):
    comment: str
    string: str
    blocks: Literal["braces", "indents", "keywords"] = "braces"
    bare_tuples: bool = False  # a comma does not end a statement: `a, b = 1, 2`
    declarators: bool = False  # a declaration may hold sizes, and need no `=`: `int pays[9]{…}`
    digit_separators: str = "_"


_JAVASCRIPT = Language(_SLASHES, rf"{_DOUBLE}|(?<!\w){_SINGLE}|(?<=case|turn){_SINGLE}|{_TEMPLATE}|{_REGEX}")
_PYTHON = Language(_HASH, rf"[rRbBuUfF]{{0,2}}(?:{_TRIPLE}|{_DOUBLE}|{_SINGLE})", "indents", bare_tuples=True)
_GO = Language(_SLASHES, rf"{_DOUBLE}|{_CHARACTER}|`[^`]*`?", bare_tuples=True)
_RUST = Language(
    _SLASHES, rf'r(?P<hashes>#{{0,9}})"(?s:.*?)(?:"(?P=hashes)|\Z)|"(?:[^"\\]++|\\[\s\S])*+"?|{_CHARACTER}'
)
_JAVA = Language(_SLASHES, rf'{_TRIPLE}|@"(?:[^"]++|"")*+"?|{_DOUBLE}|{_SINGLE}')
_C = Language(
    rf"{_SLASHES}|#if 0\b(?s:.*?)(?:#endif|#else|\Z)",
    rf'R"(?P<fence>\w{{0,16}})\((?s:.*?)(?:\)(?P=fence)"|\Z)|{_DOUBLE}|{_CHARACTER}',
    declarators=True,
    digit_separators="_'",
)
_PHP = Language(rf"{_SLASHES}|#(?!\[)[^\n]*", rf"{_DOUBLE}|{_SINGLE}")
_LUA = Language(
    rf"--{_LONG_BRACKETS.format('level')}|--[^\n]*",
    rf"{_DOUBLE}|{_SINGLE}|{_LONG_BRACKETS.format('depth')}",
    "keywords",
    bare_tuples=True,
)

LANGUAGES = {
    name: language
    for names, language in (
        ("js mjs cjs jsx ts mts cts tsx javascript typescript json jsonc json5", _JAVASCRIPT),
        ("py python python3 gd gdscript", _PYTHON),
        ("go golang", _GO),
        ("rs rust", _RUST),
        ("java cs csharp c# sol solidity dart kt kotlin swift", _JAVA),
        ("c h cc cpp cxx hh hpp hxx c++", _C),
        ("php", _PHP),
        ("lua luau", _LUA),
        ("toml", Language(_HASH, rf"{_TRIPLE}|{_DOUBLE}|'[^'\n]*'?")),
    )
    for name in names.split()
}
"""By a file's suffix, or the word after a code fence."""
