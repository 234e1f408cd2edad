"""The key `rounds` of a site file: the bet histories that it points at, and how to read them."""

import os
from pathlib import PurePath

from paytable_audit.games import AXES
from paytable_audit.model.document import Mapping, Node, Series
from paytable_audit.model.place import UnreadableError
from paytable_audit.model.rounds import ROLES, History
from paytable_audit.reader.text.numbers import DECIMAL_MARKS
from paytable_audit.sites.entry_facts import GRID_KEYS, SETTING_KEYS, facts_in
from paytable_audit.sites.fields import cell_in, choice_in, fields_of, pairs_of

FIELD_ROLES = {role: role for role in (*ROLES, "ignore")} | {name: axis.concept for name, axis in AXES.items()}
"""What `fields` may call a field, and the role or concept that it then has."""

HISTORY_KEYS = ("file", "fields", "selection", "decimal_mark", "per", "starts_at", "game", *GRID_KEYS, *SETTING_KEYS)


def histories_in(node: Node) -> list[History]:
    """A file's name, a mapping, or a list of either."""
    return [_history(item) for item in (node.items if isinstance(node, Series) else [node])]


def _history(node: Node) -> History:
    fields: dict[str, Node] = {"file": node}
    if isinstance(node, Mapping):
        fields = fields_of(node, "`rounds`", HISTORY_KEYS)
    if "file" not in fields:
        raise UnreadableError("`rounds` names no history; add `file`", node.location)
    path = cell_in(fields["file"], "the file of `rounds`").text.replace("\\", "/")
    named = pairs_of(fields["fields"], "`fields`") if "fields" in fields else []
    facts = {name: fact.value for name, fact in facts_in(fields).items()}
    mark = choice_in(fields["decimal_mark"], "decimal mark", DECIMAL_MARKS) if "decimal_mark" in fields else ""
    return History(
        file=os.path.normpath(PurePath(node.location.file).parent / path),
        fields={name.text: FIELD_ROLES[choice_in(role, "kind of field", FIELD_ROLES)] for name, role in named},
        is_selection="selection" in fields
        and choice_in(fields["selection"], "`selection`", ("true", "false")) == "true",
        per=facts.pop("per", None),
        starts_at=facts.pop("starts_at", None),
        decimal_mark=DECIMAL_MARKS.get(mark),
        facts=facts,
    )
