"""Located text to tables of bets. Knows no format, and names no game. docs/architecture.md describes the steps."""

from dataclasses import dataclass, field
from itertools import chain

from paytable_audit.games import GAMES
from paytable_audit.model.document import Document
from paytable_audit.model.place import Remark
from paytable_audit.model.table import Table
from paytable_audit.model.tally import Tally
from paytable_audit.reader.facts.declarations import Force
from paytable_audit.reader.hints import CLAIM, FEE, GAME, RULES, TITLE, Elsewhere, Hints
from paytable_audit.reader.pricing.tables import tables_of
from paytable_audit.reader.study import Study
from paytable_audit.reader.unread import unread_pictures


@dataclass
class Reading:
    tables: list[Table] = field(default_factory=list)
    problems: list[Remark] = field(default_factory=list)
    notices: list[Remark] = field(default_factory=list)
    tally: Tally = field(default_factory=Tally)


def read_tables(document: Document, hints: Hints, file: str) -> Reading:
    """Every table in a document, and what became of every other number in it."""
    study = Study(document, hints, file)
    ledger, facts = study.ledger, study.facts
    tables = tables_of(study.priced(), hints.stakes, ledger)
    tally = ledger.close(document, facts.relied_on)
    problems = [*document.problems, *facts.declared.doubts, *unread_pictures(study.blocks)]
    problems = [each for each in problems if not facts.hints.selection.excluding(each.location)]
    notices = dict.fromkeys([*document.notices, *facts.notices, *ledger.notices])
    return Reading(tables, [*problems, *ledger.problems], list(notices), tally)


def declarations_in(document: Document, file: str) -> list[Elsewhere]:
    """What a file declares for the other files of its site. Terms that name no game may hold for any."""
    facts, found = Study(document, Hints(), file).facts, []
    for each in chain.from_iterable(facts.declared.statements.values()):
        fact, value, about, force = each[:4]
        game, title = each.subject(facts.suggested)
        if fact == RULES:
            is_kept = any(own.goes_by(game) and own.rules_in(value) for own in GAMES.values())
        else:
            is_kept = bool(game) or (fact in (CLAIM, FEE) and (each.is_of_every_game or not facts.declared.tables))
        if is_kept and force > Force.PASSING and value is not None:
            limits = {word: held for word, held in {**each.under, **about}.items() if word not in (GAME, TITLE)}
            is_plain = force is Force.PLAIN and (bool(game) or each.is_of_every_game)
            found.append(Elsewhere(fact, value, game, title, each.location, each.sentence, limits, is_plain))
    return found
