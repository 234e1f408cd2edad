"""One file per output format. None of them computes an RTP or decides a verdict.

A format has two halves. `part` renders one site, in the worker that audited it. `whole` joins the parts, so that a
batch never holds more than a few full results at once.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from paytable_audit.model.result import Run, SiteResult

FORMATS = {
    "text": "text",
    "json": "json_result",
    "sarif": "sarif",
    "junit": "junit",
    "github": "github",
    "markdown": "markdown",
    "csv": "bet_rows",
}
"""Each format, and the module that is imported when it is asked for."""


class Format(NamedTuple):
    part: Callable[[SiteResult], Any]
    whole: Callable[[Iterable[Any], Run], Iterator[str]]


def format_named(name: str, verbose: bool = False, explain: bool = False) -> Format:
    module = import_module(f"{__name__}.{FORMATS[name]}")
    if name == "text":
        in_full = verbose or explain
        return Format(partial(module.part, verbose=verbose, explain=explain), partial(module.whole, verbose=in_full))
    return Format(module.part, module.whole)
