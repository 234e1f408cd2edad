"""Apply a page's own style rules, as a wide screen would, to learn what is hidden, struck out or set in a grid."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import cssselect2
import tinycss2

from paytable_audit.loaders.web.dom import Element, Style, Text
from paytable_audit.model import limits

_PROPERTIES = {
    "display", "visibility", "opacity", "font-size", "text-decoration", "text-decoration-line",
    "grid-template-columns", "grid-auto-flow", "grid-column",
}  # fmt: skip
_SCREEN_WIDTH = 1280  # pixels
_UNSUPPORTED = (cssselect2.SelectorError, RecursionError, SyntaxError, MemoryError, NotImplementedError, ValueError)
# These are matched by walking the siblings or descendants of every element, which a long table cannot afford.
_COSTLY = re.compile(r"~(?!=)|:has\(|-of-type|\sof\s|:empty|:lang\(")
_COSTLY_UP_TO = 300  # siblings
_STRUCK_TAGS = ("s", "del", "strike")

Declarations = list[tuple[str, str, bool]]  # property, value, important


def apply_styles(root: Element, linked: Iterable[str] = ()) -> None:
    """`linked` are the style sheets that were saved with the page."""
    own = [_text_of(element) for element in root.iter("style") if _applies(element.get("media") or "")]
    rules = [rule for sheet in (*linked, *own) for rule in _rules(sheet)]
    for element, matched in _matches(root, rules):
        element.style = _style(element, matched)


def _matches(root: Element, rules: list[tuple[str, Declarations]]) -> Iterator[tuple[Element, Declarations]]:
    if not rules:
        yield from ((element, []) for element in root.iter())
        return
    matcher = _matcher(rules, is_long=any(len(element.elements) > _COSTLY_UP_TO for element in root.iter()))
    for wrapper in cssselect2.ElementWrapper.from_html_root(root).iter_subtree():
        matched = [entry for *_, pseudo, declarations in matcher.match(wrapper) if not pseudo for entry in declarations]
        yield wrapper.etree_element, matched


def _matcher(rules: list[tuple[str, Declarations]], is_long: bool) -> Any:
    matcher = cssselect2.Matcher()
    for selectors, declarations in rules:
        if not (is_long and _COSTLY.search(selectors)):
            for selector in _compiled(selectors):
                matcher.add_selector(selector, declarations)
    return matcher


def _text_of(element: Element) -> str:
    return "".join(child.text for child in element.children if isinstance(child, Text))


def _compiled(selectors: str) -> list[Any]:
    try:
        return list(cssselect2.compile_selector_list(selectors))
    except _UNSUPPORTED:  # a browser, too, drops a rule that it does not understand
        return []


def _rules(sheet: str) -> Iterator[tuple[str, Declarations]]:
    waiting = tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True)[::-1]
    while waiting:
        rule = waiting.pop()
        if rule.type == "qualified-rule" and (declarations := _declarations(rule.content)):
            yield _written(rule.prelude), declarations
        elif rule.type == "at-rule" and rule.content and _is_in_force(rule.lower_at_keyword, _written(rule.prelude)):
            waiting += tinycss2.parse_rule_list(rule.content, skip_comments=True, skip_whitespace=True)[::-1]


def _written(tokens: list[Any]) -> str:
    try:
        return str(tinycss2.serialize(tokens)).strip()
    except (RecursionError, TypeError):
        return ""


def _is_in_force(keyword: str, condition: str) -> bool:
    if keyword == "media":
        return _applies(condition)
    return keyword == "layer" or (keyword == "supports" and not condition.startswith("not"))


def _applies(media: str) -> bool:
    return any(all(map(_holds, query.split(" and "))) for query in media.lower().split(","))


def _holds(condition: str) -> bool:
    width = re.fullmatch(
        r"\((min-width:|max-width:|width[<>]=?)([0-9]{1,5}(?:\.[0-9]+)?)(px|r?em)\)", "".join(condition.split())
    )
    if width is None:
        return condition.strip() in ("", "all", "screen", "only screen", "not print")
    pixels = float(width[2]) * (1 if width[3] == "px" else 16)
    return (pixels <= _SCREEN_WIDTH) == ("min" in width[1] or ">" in width[1])


def _declarations(content: str | list[Any]) -> Declarations:
    return [
        (item.lower_name.removesuffix("-line"), _written(item.value).lower(), item.important)
        for item in tinycss2.parse_blocks_contents(content, skip_comments=True, skip_whitespace=True)
        if item.type == "declaration" and item.lower_name in _PROPERTIES
    ]


def _style(element: Element, matched: Declarations) -> Style:
    """`matched` is in the order of the cascade, weakest first."""
    if inline := element.get("style"):
        matched = matched + _declarations(inline)
    values = _defaults(element) | {name: value for name, value, _ in sorted(matched, key=lambda entry: entry[2])}
    if not values:
        return Element.style
    display = values.get("display", "")
    is_grid = display.endswith("grid") and "column" not in values.get("grid-auto-flow", "")
    return Style(
        display,
        hidden=display == "none" or _is_invisible(element, values),
        struck="line-through" in values.get("text-decoration", ""),
        columns=_tracks(values.get("grid-template-columns", "")) if is_grid else 0,
        span=_span(values.get("grid-column", "")),
    )


def _defaults(element: Element) -> dict[str, str]:
    """What a browser's own sheet says, and the two utility classes that mean the same on every site."""
    values = {name: element.attributes[name] for name in ("display", "visibility") if name in element.attributes}
    classes = element.get("class") or ""
    if _is_closed(element):
        values["display"] = "none"
    elif columns := re.findall(r"\bgrid-cols-([0-9]{1,2})\b", classes):
        values |= {"display": "grid", "grid-template-columns": f"repeat({columns[-1]}, 1fr)"}
    if element.name in _STRUCK_TAGS or "line-through" in classes.split():
        values["text-decoration"] = "line-through"
    return values


def _is_closed(element: Element) -> bool:
    if element.name == "dialog":
        return element.get("open") is None
    is_unseen = element.name in ("template", "noscript") or (element.name, element.get("type")) == ("input", "hidden")
    return is_unseen or element.get("hidden") is not None


def _is_invisible(element: Element, values: dict[str, str]) -> bool:
    """A font size of 0 on a parent only closes the gaps between its children, which set their own."""
    is_tiny = values.get("font-size") in ("0", "0px") and not element.elements
    return is_tiny or values.get("visibility") in ("hidden", "collapse") or values.get("opacity") in ("0", "0.0")


def _tracks(template: str) -> int:
    """How many columns `80px repeat(3, 1fr)` makes; 0 where that depends on the window or on a variable."""
    count = 0
    for token in tinycss2.parse_component_value_list(template):
        name = token.lower_name if token.type == "function" else ""
        if name == "repeat":
            times, *repeated = [part for part in token.arguments if _is_track(part)] or [token]
            if not getattr(times, "int_value", None):
                return 0
            count += times.int_value * len(repeated)
        elif name == "var":
            return 0
        else:
            count += _is_track(token)
    return count if 1 < count <= limits.COLUMNS else 0


def _is_track(token: Any) -> bool:
    return token.type in ("dimension", "percentage", "number", "ident", "function")


def _span(column: str) -> int:
    if re.fullmatch(r"1 ?/ ?-1", column):
        return limits.COLUMNS
    if span := re.search(r"span ([0-9]{1,3})", column):
        return max(int(span[1]), 1)
    lines = re.fullmatch(r"([0-9]{1,3}) ?/ ?([0-9]{1,3})", column)
    return max(int(lines[2]) - int(lines[1]), 1) if lines else 1
