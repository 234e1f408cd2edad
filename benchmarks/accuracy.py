"""False alarms on honest tables, and the share of planted faults caught and rightly named.

    python benchmarks/accuracy.py [TABLES] [SEED]

It measures the common engines, and then a tenth as many tables of each rarer kind. Every table is written as a site
file and goes through the real loader.
"""

import random
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

from engines import DUMPS, ROUNDINGS, TWO_STEP, price, survival, tuned_board

from paytable_audit import audit

FACTORS = ("0.99", "0.99", "0.98", "0.97", "0.96", "0.95", "0.985", "0.975", "0.9", "0.9725", "1")
MATERIAL = Fraction(3, 1000)  # a planted fault moves a return by this much more than a unit of rounding can

TAPERS = (
    (2, {10: 1, 100: 0}),
    (2, {100: 1, 1000: 0}),
    (3, {10: 2, 100: 1, 1000: 0}),
    (4, {10: 2, 1000: 0}),
    (4, {10: 3, 100: 2}),
    (3, {5: 2, 50: 1}),
    (4, {100: 2, 10_000: 0}),
)

# Each gives the changes that turn a common engine into a rarer one.
RARER = {
    "float dumps": lambda rng: {"dump": rng.choice(list(DUMPS))},
    "rounded twice": lambda rng: (
        {"rounding": rng.choice(TWO_STEP)} | rng.choice([{}, {}, {"fair_decimals": 2, "decimals": 4}])
    ),
    "significant digits": lambda rng: {
        "digits": (n := rng.randint(3, 6)),
        "decimals": n - 1,
        "rounding": rng.choice(ROUNDINGS[:3]),
    },
    "tapering decimals": lambda rng: dict(zip(("decimals", "taper"), rng.choice(TAPERS), strict=True)),
    "stated minimum": lambda rng: {
        "minimum": rng.choice(["1.01", "1.01", "1.00"]),
        "factor": rng.choice(FACTORS[2:-1]),
    },
}


@dataclass
class Ladder:
    """Figures by (setting, depth), and the engine that they came from."""

    chances: dict
    engine: dict
    tiles: int | None
    steps: dict = field(default_factory=dict)
    claim: str | None = None
    extra: str = ""

    def __post_init__(self):
        self.figures = {key: self.price(chance) for key, chance in self.chances.items()}

    def price(self, chance, **changes):
        return price(chance, **self.engine | changes)

    def rungs(self, setting):
        return sorted(key for key in self.figures if key[0] == setting)

    def settings(self, rungs):
        return [s for s in dict.fromkeys(key[0] for key in self.figures) if len(self.rungs(s)) >= rungs]

    def is_material(self, key, value):
        exact = Fraction(self.engine["factor"]) / self.chances[key]
        decimals = self.engine.get("fair_decimals", self.engine["decimals"])
        if "digits" in self.engine:
            decimals = self.engine["digits"] - len(str(int(exact)))
        decimals = min([decimals, *(fewer for start, fewer in self.engine.get("taper", {}).items() if exact >= start)])
        exact, unit = max(exact, Fraction(self.engine.get("minimum", 0))), 2 * Fraction(10) ** -decimals
        return (abs(Fraction(value) - exact) - unit) * self.chances[key] >= MATERIAL

    def yaml(self):
        ladders = {}
        for (setting, depth), value in self.figures.items():
            ladders.setdefault(setting, []).append(f"{depth}: {value:f}")
        chances = ", ".join(f"{name}: {chance}" for name, chance in self.steps.items())
        head = f"game: mines\ntiles: {self.tiles}" if self.tiles else f"game: streak\nchances: {{{chances}}}"
        body = "".join(f"  {setting}: {{{', '.join(rungs)}}}\n" for setting, rungs in ladders.items())
        claim = f"advertised_rtp: {self.claim}\n" if self.claim else ""
        minimum = f"min_multiplier: {self.engine['minimum']}\n" if "minimum" in self.engine else ""
        return f"{head}\n{claim}{minimum}multipliers:\n{body}{self.extra}"


def random_ladder(rng, kind=None, streak=None, factors=FACTORS, decimals=(1, 2, 2, 2, 2, 3, 4)):
    engine = {"factor": rng.choice(factors), "rounding": rng.choice(ROUNDINGS), "decimals": rng.choice(decimals)}
    engine["floats"] = rng.random() < 0.5
    engine |= RARER[kind](rng) if kind else {}
    claim = engine["factor"] if rng.random() < 0.7 else None
    if rng.random() < 0.2 if streak is None else streak:
        odds = rng.sample([Fraction(3, 4), Fraction(2, 3), Fraction(1, 2), Fraction(1, 3)], rng.randint(1, 4))
        steps = {f"level{name}": chance for name, chance in zip("abcd", odds, strict=False)}
        chances = {(name, k): p**k for name, p in steps.items() for k in range(1, rng.randint(8, 13))}
        return Ladder(chances, engine, None, steps, claim)
    tiles = rng.choice([9, 16, 25, 25, 25, 25, 36, 49, 64, 100, 400])
    if "minimum" in engine:  # on more tiles, ×1.01 for the first pick really does return over 100%
        tiles = min(tiles, 100)
    counts = rng.sample(range(1, tiles), min(rng.choice([3, 5, 8, 24]), tiles - 1))
    keys = [(m, k) for m in counts for k in range(1, min(tiles - m, 30) + 1)]
    chances = {key: chance for key in keys if (chance := survival(tiles, *key)) > Fraction(1, 10**11)}
    return Ladder(chances, engine, tiles, claim=claim)


def honest_ladder(rng, kind=None):
    table = random_ladder(rng, kind)
    if rng.random() < 0.35:
        kept = rng.sample(sorted(table.figures), min(rng.choice([1, 2, 3, 6, 12, 30]), len(table.figures)))
        table.figures = {key: table.figures[key] for key in kept}
    if not kind and rng.random() < 0.25:
        shorten = rng.choice([int, round, lambda value: f"{value:.2e}"])
        table.figures = {key: Decimal(shorten(v)) if v >= 100 else v for key, v in table.figures.items()}
    return table.yaml()


def boards_yaml(boards, claim):
    rows = {}
    for (count, risk), board in boards.items():
        rows.setdefault(count, []).append(f"{risk}: [{', '.join(map(str, board))}]")
    body = "".join(f"  {count}: {{{', '.join(risks)}}}\n" for count, risks in rows.items())
    return f"game: plinko\nadvertised_rtp: {claim}\nmultipliers:\n{body}"


def random_boards(rng):
    factor = rng.choice(["0.99", "0.98", "0.97"])
    sizes = rng.sample([8, 10, 12], 2)
    return {(rows, risk): tuned_board(rng, rows, factor) for rows in sizes for risk in ("low", "high")}, factor


def honest_target(rng):
    factor = rng.choice(FACTORS)
    targets = rng.sample(["1.01", "1.10", "1.50", "2.00", "3.00", "7.50", "10.00", "100.00", "1000.00"], 5)
    pairs = (f"{target}: {float(factor) / float(target) * 100:.4f}%" for target in targets)
    return f"game: target\nadvertised_rtp: {factor}\nchances: {{{', '.join(pairs)}}}\n"


def honest(rng):
    draw = rng.random()
    return (
        honest_ladder(rng) if draw < 0.85 else boards_yaml(*random_boards(rng)) if draw < 0.95 else honest_target(rng)
    )


# Each planter changes an honest table, and returns a false value where that table cannot take its fault.


def plant_off_pattern(rng, table):
    key = rng.choice(sorted(table.figures))
    text = list(f"{table.figures[key]:f}")
    at = rng.choice([i for i, c in enumerate(text) if c.isdigit()][:4])
    slip = rng.choice(["digit", "swap", "point"])
    if slip == "digit":
        text[at] = rng.choice("123456789")
    elif slip == "swap" and text[at + 1 : at + 2] and text[at + 1].isdigit():
        text[at], text[at + 1] = text[at + 1], text[at]
    elif "." in text:
        text.remove(".")
    table.figures[key] = Decimal("".join(text))
    return table.is_material(key, table.figures[key])


def plant_shift(rng, table):
    if not (settings := table.settings(6)):
        return False
    keys = table.rungs(rng.choice(settings))
    values = [table.figures.pop(key) for key in keys]
    at = rng.randint(1, len(keys) - 4)
    values[at : at + 1] = rng.choice([[], [values[at]] * 2])
    table.figures |= dict(zip(keys, values, strict=False))
    return all(table.is_material(key, table.figures[key]) for key in keys[at + 1 : -1])


def plant_compounding(_rng, table):
    factor = Fraction(table.engine["factor"])
    table.figures = {key: table.price(chance, factor=factor ** key[1]) for key, chance in table.chances.items()}
    return sum(table.is_material(key, value) for key, value in table.figures.items()) >= 3


def reprice(table, keys, factor):
    table.figures |= {key: table.price(table.chances[key], factor=factor) for key in keys}
    return sum(table.is_material(key, table.figures[key]) for key in keys) >= 2


def plant_setting(rng, table):
    settings = table.settings(4)
    lower = Fraction(table.engine["factor"]) - Fraction(rng.choice([1, 2, 4, 8]), 100)
    return len(settings) >= 3 and reprice(table, table.rungs(rng.choice(settings)), lower)


def plant_tail(rng, table):
    depth = rng.randint(1, 3)
    keys = [key for setting in table.settings(6) for key in table.rungs(setting)[-depth:]]
    return reprice(table, keys, Fraction(table.engine["factor"]) * Fraction(rng.choice([50, 80, 90, 95]), 100))


def plant_cap(rng, table):
    cap = Decimal(rng.choice([100, 500, 1000, 5000, 10_000, 100_000]))
    cut = [key for key, value in table.figures.items() if value > cap and table.is_material(key, cap)]
    table.figures = {key: min(value, cap) for key, value in table.figures.items()}
    table.extra = rng.choice(["", f"max_multiplier: {cap}\n"])
    return cut and 2 * len(cut) < len(table.figures)


def plant_fall(rng, table):
    if not (settings := table.settings(5)):
        return False
    keys = table.rungs(rng.choice(settings))
    at = rng.randint(1, len(keys) - 2)
    table.figures[keys[at]] = table.figures[keys[at - 1]]
    return table.is_material(keys[at], table.figures[keys[at]])


def plant_impossible(rng, table):
    ends = [key for key in table.figures if table.tiles and sum(key) == table.tiles]
    if ends:
        mines, picks = rng.choice(ends)
        table.figures[mines, picks + 1] = table.figures[mines, picks] * 2
    return ends


def plant_conflict(rng, table):
    (setting, depth), value = rng.choice(sorted(table.figures.items()))
    table.extra = f"  {setting}: {{{depth}: {value + value // 10 + 1:f}}}\n"
    return True


def claim_moved(table, points):
    claim = Fraction(table.engine["factor"]) + Fraction(points) / 100
    table.claim = f"{float(claim):.4f}"
    moved = Ladder(table.chances, table.engine | {"factor": claim}, table.tiles)
    return claim <= 1 and sum(moved.is_material(key, value) for key, value in table.figures.items()) >= 2


def on_a_ladder(plant, **options):
    def make(rng, kind=None):
        while True:
            table = random_ladder(rng, kind, factors=FACTORS[:-1], decimals=(2, 2, 2, 3, 4), **options)
            if len(table.figures) >= 8 and plant(rng, table):
                return table.yaml()

    return make


def lopsided(rng):
    boards, claim = random_boards(rng)
    board = rng.choice(list(boards.values()))
    board[rng.randint(0, 3)] *= rng.choice([Decimal("0.5"), 2])
    return boards_yaml(boards, claim)


def miscounted(rng):
    boards, claim = random_boards(rng)
    board, at = rng.choice(list(boards.values())), rng.randint(0, 8)
    board[at : at + 1] = rng.choice([[], [board[at]] * 2])
    return boards_yaml(boards, claim)


def wrong_chances(rng):
    table = random_ladder(rng, streak=False, decimals=(2,))
    keys = [key for key, chance in table.chances.items() if chance > Fraction(1, 100)]
    if len(keys) < 4:
        return wrong_chances(rng)
    odd, scale = rng.choice(keys), rng.choice([0.7, 0.9, 0.97])
    rows = (
        f"{m},{k},{table.figures[m, k]},{float(table.chances[m, k]) * 100 * (scale if (m, k) == odd else 1):.3f}%"
        for m, k in keys
    )
    return f"Mines on {table.tiles} tiles\nmines,picks,multiplier,chance\n" + "\n".join(rows)


FAULTS = {
    "rtp-below-claim": on_a_ladder(lambda rng, table: claim_moved(table, rng.choice(["0.5", "1", "3"]))),
    "rtp-above-claim": on_a_ladder(lambda rng, table: claim_moved(table, rng.choice(["-0.5", "-1", "-3"]))),
    "player-edge": on_a_ladder(lambda rng, table: reprice(table, table.figures, rng.choice(["1.01", "1.03", "1.1"]))),
    "off-pattern-rung": on_a_ladder(plant_off_pattern),
    "shifted-rungs": on_a_ladder(plant_shift),
    "compounding-edge": on_a_ladder(plant_compounding),
    "costly-setting": on_a_ladder(plant_setting),
    "costly-tail": on_a_ladder(plant_tail),
    "payout-cap": on_a_ladder(plant_cap),
    "ladder-falls": on_a_ladder(plant_fall),
    "impossible-rung": on_a_ladder(plant_impossible, streak=False),
    "slot-count": miscounted,
    "asymmetric-board": lopsided,
    "printed-odds": wrong_chances,
    "conflicting-values": on_a_ladder(plant_conflict),
}
LADDER_FAULTS = [rule for rule in FAULTS if rule not in ("slot-count", "asymmetric-board", "printed-odds")]


def alarms(text, folder):
    """The rules that raise a warning or an error. What rounding costs is priced, and accuses nobody."""
    is_entry = text.startswith("game:")
    path = Path(folder, "table.yaml" if is_entry else "table.csv")
    path.write_text("games:\n  - " + text.replace("\n", "\n    ") if is_entry else text)
    (site,) = audit(path).to_dict()["sites"]
    assert not site["problems"], (site["problems"], text)
    return [f["rule"] for f in site["findings"] if f["severity"] != "note" and f["rule"] != "rounding-cost"]


def measure(tables, seed, show=print, kind=None):
    """For the common engines, or for one kind of `RARER`."""
    rng, counts = random.Random(seed), Counter()
    rules = LADDER_FAULTS if kind else list(FAULTS)
    with tempfile.TemporaryDirectory() as folder:
        for number in range(tables):
            text = honest_ladder(rng, kind) if kind else honest(rng)
            if raised := alarms(text, folder):
                counts["false alarms"] += 1
                show(f"false alarm {raised}:\n{text}")
            rule = rules[number % len(rules)]
            raised = alarms(text := FAULTS[rule](rng, kind) if kind else FAULTS[rule](rng), folder)
            counts.update({"caught": bool(raised), "right": set(raised) == {rule}, "single": raised == [rule]})
            if raised != [rule]:
                show(f"planted {rule}, raised {raised}:\n{text}")
    return counts


def report(tables, seed, kind=None):
    found = measure(tables, seed, lambda text: print(text, file=sys.stderr), kind)
    print(f"{kind or 'common engines'}: {found['false alarms']} false alarms on {tables} honest tables")
    for name, words in (("caught", "caught"), ("right", "under the right rule alone"), ("single", "in one finding")):
        print(f"  {tables} planted faults: {found[name]} {words} ({found[name] / tables:.2%})")


if __name__ == "__main__":
    total, first_seed = map(int, [*sys.argv[1:], *["2000", "1"][len(sys.argv) - 1 :]])
    report(total, first_seed)
    for rarer in RARER:
        report(max(total // 10, 1), first_seed, rarer)
