"""What the operator says of its own tables. It is shown, and never verified."""

from typing import NamedTuple

from paytable_audit.model.place import Location


class Reply(NamedTuple):
    """Answers the findings that match all it names. With no rule, it answers the audit as a whole."""

    text: str
    date: str | None
    rule: str | None
    game: str | None
    bet: dict[str, str]  # some or all of the key of one of the finding's bets
    location: Location


class OperatorSide(NamedTuple):
    replies: tuple[Reply, ...] = ()
    rounded_for_display: frozenset[str] = frozenset()  # games whose figures are said to be paid unrounded
