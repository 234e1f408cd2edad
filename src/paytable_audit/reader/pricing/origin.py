"""The block that some bets came from, and how it was read."""

from dataclasses import dataclass, field

from paytable_audit.model.display import count, quoted
from paytable_audit.model.table import Layout, Rank
from paytable_audit.reader.choice import Binding
from paytable_audit.reader.facts.context import Context
from paytable_audit.reader.hints import CAPTION, GAME, TITLE, Fact
from paytable_audit.reader.shapes.proposal import Proposal
from paytable_audit.reader.text.phrases import label_of
from paytable_audit.reader.text.vocabulary import WORD


@dataclass(eq=False)
class Origin:
    layout: Layout
    facts: dict[str, Fact] = field(default_factory=dict)  # the game
    in_force: dict[str, Fact] = field(default_factory=dict)  # the settings that it does not give itself, by axis
    caption: str = ""
    proposal: Proposal | None = None  # None for figures in a site file
    remedy: str = ""  # site-file keys that would give it a setting of its own

    @staticmethod
    def of(binding: Binding, context: Context, in_force: dict[str, Fact]) -> "Origin":
        game, proposal = binding.game, binding.proposal
        declared = context.hints.facts[GAME] if context.hints.game == game.name and game.is_generic else None
        declared = declared or context.setting(GAME)
        is_own = declared is not None and declared.value == game.name
        facts = {GAME: declared if declared and is_own else Fact(game.name, Rank.SUGGESTED, proposal.location)}
        is_titled = GAME in context.around and context.subject(game) == context.around[GAME].value
        if (title := context.peek(TITLE)) and (is_titled or title.rank is Rank.SITE_FILE):
            facts[TITLE] = title
        layout = Layout(proposal.shape, _described(binding, in_force), proposal.location)
        axis = next((axis for axis in game.axes if axis.name in in_force), None)
        remedy = f"{'risk' if axis.is_mode else axis.name}: {axis.example}" if axis else "risk: NAME"
        return Origin(layout, facts, in_force, _caption(binding, context), proposal, remedy)

    @property
    def is_tree(self) -> bool:
        return self.proposal is not None and self.proposal.path is not None

    @property
    def selector(self) -> str:
        return self.proposal.selector if self.proposal else ""

    @property
    def lacks_mode(self) -> bool:
        return any(fact.rank is Rank.DEFAULT for fact in self.in_force.values())

    def is_told_from(self, other: "Origin") -> bool:
        """Whether the file plainly means both blocks to price the same bets, so that a difference is a conflict."""
        if self is other or not self.layout.shape:
            return True
        if self.is_tree and other.is_tree and self.caption != other.caption:
            return False
        return not self.in_force or self.in_force != other.in_force


def _caption(binding: Binding, context: Context) -> str:
    if binding.proposal.path:
        return label_of(binding.proposal.path[-1])
    fact = context.around.get(CAPTION)
    is_name = fact is not None and 0 < fact.value.unknown <= 2 and not fact.value.numbers and not fact.value.counts
    return " ".join(token.text for token in fact.value.tokens if token.concept == WORD) if fact and is_name else ""


def _described(binding: Binding, in_force: dict[str, Fact]) -> str:
    proposal = binding.proposal
    parts = [count(len(proposal.figures), "list" if proposal.is_listed else "cell")]
    if len(set(proposal.headers)) == 1 and proposal.headers[0]:
        parts[0] += f" under {quoted(proposal.headers[0])}"
    for name, bound in binding.axes.items():
        source = bound.source
        where = f"the column {quoted(source.title)}" if source and source.title and not proposal.path else None
        parts.append(
            f"{name} from {where or (f'labels such as {quoted(source.labels[0].text)}' if source else 'labels')}"
        )
    for name, fact in in_force.items():
        place = f" at {fact.location.within_file}" if fact.location and fact.location.within_file else ""
        parts += [f"{name} {fact.value} ({fact.rank}{place})"] if fact.rank is not Rank.DEFAULT else []
    return "; ".join([*parts, *(f"{each.measure} from {quoted(each.title)}" for each in proposal.beside)])
