"""Why a table that has the shape of payouts is about something else. Each function gives a reason, or None."""

from paytable_audit.games.base import Game
from paytable_audit.reader.shapes.proposal import Proposal
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.runs import is_board_shaped, values_of
from paytable_audit.reader.text.vocabulary import OTHER_MATTERS

_NO_BETS = "a table about something other than bets"


def of_any(proposal: Proposal, caption: Phrase) -> str | None:
    """Under the heading "Fair odds" or "Chances", a chart of the usual shape is not what is paid."""
    if proposal.excuse:
        return proposal.excuse
    if read_phrase(proposal.headers[0]).has("actual", "payout") or caption.has("actual", "payout"):
        return None
    if caption.has("fair") and caption.pays:
        return "a table of fair odds"
    if proposal.says_it_pays or caption.pays:
        return None
    values = values_of(proposal.figure_cells())
    are_chances = len(values) > 2 and max(values) <= 1 and not is_board_shaped(values)
    return "a table of chances" if are_chances or (caption.has("chance") and not caption.numbers) else None


def of_printed_odds(game: Game, proposal: Proposal, caption: Phrase, is_declared: bool) -> str | None:
    """Any table of amounts and chances could be read as a bet."""
    if game.is_generic and not is_declared and caption.has("promotion"):
        return _NO_BETS
    if game.is_generic and not game.has_row_bets and proposal.is_excerpt:
        return "a sample of a table of prizes, which leaves out the other rows"
    return None


def of_refused(proposal: Proposal, caption: Phrase, is_certain: bool) -> str | None:
    """Figures that name no bets of any game may not need to."""
    headers = [read_phrase(header) for header in set(proposal.headers)]
    is_extreme = all(header.has("max", "min") for header in headers) or (caption.has("max") and caption.pays)
    if is_extreme and not proposal.is_listed:
        return "a table of largest or smallest prizes"
    titles = [caption, *(read_phrase(dimension.title) for dimension in proposal.dimensions[:1])]
    return _NO_BETS if not is_certain and any(title.has(*OTHER_MATTERS) for title in titles) else None
