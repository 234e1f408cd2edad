"""The fields of a mapping that speak for the tables in it."""

from collections.abc import Iterator

from paytable_audit.model.document import Cell, Mapping
from paytable_audit.reader.facts.declarations import is_in_passing
from paytable_audit.reader.facts.fields import Field, chance_of_a_row
from paytable_audit.reader.hints import CHANCE
from paytable_audit.reader.shapes.records import is_flat, records_in
from paytable_audit.reader.text.cells import Kind, kind_of
from paytable_audit.reader.text.phrases import read_phrase
from paytable_audit.reader.text.vocabulary import WORD, words_of


def fields_in(node: Mapping) -> tuple[Field, ...]:
    """A mapping's plain values, and those of any `config` or `meta` in it, which speak for their neighbours."""
    fields: list[Field] = []
    for key, value in node.pairs:
        if kind_of(key) is not Kind.TEXT or read_phrase(key.text).settings:
            continue
        if isinstance(value, Cell) and kind_of(value) is not Kind.LIST:
            fields.append((key, value))
        elif isinstance(value, Mapping) and _is_settings(key, value):
            fields += [(name, held) for name, held in value.pairs if isinstance(held, Cell)]
        elif isinstance(value, Mapping) and not is_in_passing(read_phrase(key.text)):
            fields += _of_each_mode(value)
    return tuple(fields)


def _of_each_mode(node: Mapping) -> Iterator[Field]:
    """`{easy: {tiles: 4, bombs: 1}, …}`, as the sentences that give each mode the chance of a step."""
    for key, value in node.pairs:
        if isinstance(value, Mapping) and is_flat(value) and read_phrase(key.text).mode:
            own = [(name, held) for name, held in value.pairs if isinstance(held, Cell)]
            if fact := chance_of_a_row(own).get(CHANCE):
                yield key._replace(text=""), key._replace(text=f"{key.text}: {fact.value} safe")


def _is_settings(key: Cell, value: Mapping) -> bool:
    """`config` and `limits` speak for their neighbours. `jackpot`, or the name of another product, does not."""
    phrase = read_phrase(key.text)
    unknown = {token.text for token in phrase.tokens if token.concept == WORD}
    is_named_so = not unknown or not unknown.isdisjoint(words_of("configuring"))
    is_general = is_named_so and set(phrase.concepts) <= {"game", "max", "filler"} and not is_in_passing(phrase)
    return is_general and is_flat(value) and not records_in(value)
