"""The series that some bets came from, and how it was read."""

from dataclasses import dataclass, field

from paytable_audit.games.base import SizedBoard
from paytable_audit.model.display import count, quoted
from paytable_audit.model.question import Keys
from paytable_audit.model.table import Layout, Rank
from paytable_audit.reader.binding import Binding
from paytable_audit.reader.hints import BY_SHAPE, GAME, TITLE, Fact
from paytable_audit.reader.series import Series
from paytable_audit.reader.text.phrases import Phrase, read_phrase
from paytable_audit.reader.text.vocabulary import NUMBER, WORD


@dataclass(eq=False)
class Origin:
    layout: Layout
    facts: dict[str, Fact] = field(default_factory=dict)  # the game
    in_force: dict[str, Fact] = field(default_factory=dict)  # the settings that it does not give itself, by axis
    name: str = ""  # of its tab, caption or variable, less the words that any table might have
    series: Series | None = None  # None for figures in a site file

    @staticmethod
    def of(binding: Binding, in_force: dict[str, Fact]) -> "Origin":
        game, series, context = binding.game, binding.series, binding.context
        where, is_told = series.figures[0].location, context.hints.game == game.name and game.is_generic
        declared = context.hints.facts[GAME] if is_told else context.setting(GAME)
        facts = {GAME: declared if declared and declared.value == game.name else Fact(game.name, Rank.SUGGESTED, where)}
        if _is_known_by_shape(binding, declared) and game.keys[0] not in {*in_force, *binding.axes}:
            facts[BY_SHAPE] = Fact("its shape", Rank.SUGGESTED, where)
        is_titled = GAME in context.around and context.subject(game) == context.around[GAME].value
        if (title := context.peek(TITLE)) and (is_titled or title.rank is Rank.SITE_FILE):
            facts[TITLE] = title
        is_matrix = len(series.strands) > 1 or series.variables[0].labels_bets
        shape = series.block.shape if series.block.shape != "grid" else "matrix" if is_matrix else "long"
        return Origin(Layout(shape, _described(binding, in_force), where), facts, in_force, _name(binding), series)

    @property
    def part(self) -> Keys | None:
        return self.series.part if self.series else None

    def is_told_from(self, other: "Origin") -> bool:
        """Whether the file plainly means both to price the same bets, so that a difference is a conflict."""
        lacks_mode = any(fact.rank is Rank.DEFAULT for fact in self.in_force.values())
        may_be_another = lacks_mode and self.layout.shape == "tree"  # its position may be its mode
        is_told = not self.in_force or (self.in_force != other.in_force and not may_be_another)
        return self is other or not self.series or is_told


def _is_known_by_shape(binding: Binding, declared: Fact | None) -> bool:
    """A file's name is no title for a list that has a name of its own."""
    game, has_a_name = binding.game, binding.series.variables[0].called.unknown
    is_titled = declared and game.goes_by(declared.value) and not (declared.rank is Rank.SUGGESTED and has_a_name)
    return isinstance(game, SizedBoard) and game.symmetric and binding.is_listed and not is_titled


def _name(binding: Binding) -> str:
    if binding.series.block.shape != "tree":
        return next(filter(None, map(_name_in, binding.context.titles)), "")
    used = [id(each.source) for each in binding.axes.values()]
    keys = (each.cells for each in binding.series.dimensions if not each.is_position and id(each) not in used)
    names = (read_phrase(cells[0].text) for cells in keys if cells[0].text == cells[-1].text)
    return " ".join(token.text for name in names for token in name.tokens if token.concept in (WORD, NUMBER))


def _name_in(title: Phrase) -> str:
    words = [] if title.counts or title.has("mention") else [each.text for each in title.tokens if each.concept == WORD]
    return title.mode or " ".join(words if title.unknown <= 3 else ())


def _described(binding: Binding, in_force: dict[str, Fact]) -> str:
    series = binding.series
    parts = [count(len(set(series.lists)), "list") if binding.is_listed else count(len(series.figures), "cell")]
    if series.headers[0] and series.headers[0] == series.headers[-1]:
        parts[0] += f" under {quoted(series.headers[0])}"
    for name, (_, source, _) in binding.axes.items():
        where = f"the column {quoted(source.title)}" if source and source.title.strip() else None
        parts.append(
            f"{name} from {where or (f'labels such as {quoted(source.cells[0].text)}' if source else 'labels')}"
        )
    for name, fact in in_force.items():
        place = f" at {fact.location.within_file}" if fact.location and fact.location.within_file else ""
        parts += [f"{name} {fact.value} ({fact.rank}{place})"] if fact.rank is not Rank.DEFAULT else []
    return "; ".join([*parts, *(f"{each.holds} from {quoted(each.title)}" for each in series.beside)])
