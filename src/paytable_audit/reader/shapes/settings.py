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
    is_lobby = any(_is_a_game(key) for key, value in node.pairs if isinstance(value, Mapping))
    for key, value in node.pairs:
        if kind_of(key) is not Kind.TEXT or read_phrase(key.text).settings:
            continue
        if isinstance(value, Cell) and kind_of(value) is not Kind.LIST:
            fields.append((key, value))
        elif isinstance(value, Mapping) and not is_in_passing(read_phrase(key.text)):
            fields += _of_section(key, value, is_lobby)
    return tuple(fields)


def _is_a_game(key: Cell) -> bool:
    phrase = read_phrase(key.text)
    return bool(phrase.games) and len(phrase.tokens) == 1


def _of_section(key: Cell, section: Mapping, is_lobby: bool) -> list[Field]:
    own = [(name, held) for name, held in section.pairs if isinstance(held, Cell)]
    if read_phrase(key.text).concepts in (("rtp",), ("edge",)):  # `rtp: {low: 99, high: 98}`
        scoped = [(name, held) for name, held in own if read_phrase(name.text).games or read_phrase(name.text).mode]
        return [(name._replace(text=f"{name.text} {key.text}"), held) for name, held in scoped]
    return own if _is_settings(key, section, is_lobby) else list(_of_each_mode(section))


def _of_each_mode(node: Mapping) -> Iterator[Field]:
    """`{easy: {tiles: 4, bombs: 1}, …}`, as the sentences that give each mode the chance of a step."""
    for key, value in node.pairs:
        if isinstance(value, Mapping) and is_flat(value) and read_phrase(key.text).mode:
            own = [(name, held) for name, held in value.pairs if isinstance(held, Cell)]
            if fact := chance_of_a_row(own).get(CHANCE):
                yield key._replace(text=""), key._replace(text=f"{key.text}: {fact.value} safe")


def _is_settings(key: Cell, value: Mapping, is_lobby: bool) -> bool:
    """A `jackpot` has terms of its own. So, beside the name of a game, may any name that is not like `config`."""
    phrase = read_phrase(key.text)
    unknown = {token.text for token in phrase.tokens if token.concept == WORD}
    is_product = is_lobby and bool(unknown) and unknown.isdisjoint(words_of("configuring"))
    if is_product or not unknown.isdisjoint(words_of("extras")):
        return False
    return set(phrase.concepts).issubset(words_of("whole_game")) and is_flat(value) and not records_in(value)
