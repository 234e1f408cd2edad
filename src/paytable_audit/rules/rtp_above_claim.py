from collections.abc import Iterator

from paytable_audit.rules.base import Draft, Rule
from paytable_audit.rules.case import Case
from paytable_audit.rules.wording import advertised, at_worst, how_many, origin


def check(case: Case) -> Iterator[Draft]:
    if not case.claim or (case.formula and not case.table.fee and case.formula.engine.factor - 1 >= case.material):
        return  # an engine above 100% is one cause, and `player-edge` has named it
    if faults := [fault for fault in case.gaps() if (fault.cost or 0) < 0]:
        yield Draft(
            f"{how_many(case, faults, 'return')} more than {advertised(case.claim)}.{origin(case)} "
            + at_worst(case, faults),
            faults,
            case.severity(faults),
        )


RULE = Rule(
    id="rtp-above-claim",
    summary="The table returns more than advertised.",
    headline="returns more than advertised",
    explanation="No player loses by it, but the table and the claim cannot both describe the game, so it is a warning.",
    bad="game: mines\nadvertised_rtp: 97%\nmultipliers:\n  5: [1.24, 1.56, 2.00, 2.58, 3.39]",
    good="game: mines\nadvertised_rtp: 99%\nmultipliers:\n  5: [1.24, 1.56, 2.00, 2.58, 3.39]",
    check=check,
)
