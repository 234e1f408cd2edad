"""One table as page records: its heat map, chart, summary and boards."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from paytable_audit.analysis.money import currency_unit
from paytable_audit.analysis.returns import deviation, formula_gap, settings
from paytable_audit.games import GAMES
from paytable_audit.games.base import Board, Ladder
from paytable_audit.model.display import count, one_in, percent, plain, times, to_decimal, trimmed
from paytable_audit.model.finding import Severity
from paytable_audit.model.result import AuditedTable, Setting
from paytable_audit.model.table import Bet, Key
from paytable_audit.reports.explanation import fact_words
from paytable_audit.reports.html.charts import BOTTOM, LEFT, RIGHT, TOP, Chart, Point, count_axis, percent_axis
from paytable_audit.reports.wording import formula_in_words, shown, title

_SHADES = ((-5.0, "b3"), (-1.0, "b2"), (-0.25, "b1"), (0.25, "z"), (1.0, "a1"))
_MAP_LIMIT = 6_000  # cells; a full chart of 400 tiles would make a page that no browser shows


class MapCell(NamedTuple):
    id: str
    shade: str
    finding: int | None  # the number of the warning or error that lists it
    views: tuple[str, ...]


class Slot(NamedTuple):
    multiplier: str
    chance: str
    contribution: str
    bar: int


class BoardView(NamedTuple):
    id: str
    name: str
    rtp: str
    odds: str
    slots: list[Slot]
    facts: list[tuple[str, str]]
    finding: int | None


@dataclass
class TableView:
    id: str
    title: str
    formula: str | None
    statements: list[tuple[str, str, str]]
    layouts: list[tuple[str, str]]
    hidden: int
    is_ocr: bool
    reference: str
    views: list[str]
    setting_noun: str
    corner: tuple[str, str]
    columns: list[str]
    rows: list[tuple[str, list[MapCell | None]]]
    chart: Chart | None
    settings: list[tuple[str, ...]]
    outcome: str
    boards: list[BoardView]
    paid: str | None
    paid_rows: list[tuple[str, ...]]


def cell_id(table: int, key: Key, order: dict[Key, int]) -> str:
    return f"t{table}-b{order[key]}"


def bet_order(audited: AuditedTable) -> dict[Key, int]:
    return {bet.key: at for at, bet in enumerate(audited.table.bets, 1)}


class TableViewer:
    def __init__(self, audited: AuditedTable, number: int, finding_numbers: dict[int, int]) -> None:
        self.audited, self.table, self.number = audited, audited.table, number
        self.game, self.order = GAMES[audited.table.game], bet_order(audited)
        self.flagged = {
            fault.bet.key: finding_numbers[id(finding)]
            for finding in reversed(audited.findings)
            if finding.severity > Severity.NOTE
            for fault in finding.faults
        }
        self.settings = settings(self.table)
        means = sorted(setting.mean for setting in self.settings) or [Fraction(1)]
        claim, formula = self.table.claim, audited.formula
        self.norm = claim.high if claim else formula.engine.factor if formula else means[len(means) // 2]
        self.floor = float(claim.low if claim else self.norm)
        self.is_paid = any(payment.rtp is not None for payment in audited.payments.values())

    def view(self) -> TableView:
        table, audited, game = self.table, self.audited, self.game
        row_axis, column_axis = ("", *game.nesting)[-2:]
        if game.axes and game.axes[-1].is_mode:
            row_axis, column_axis = column_axis, row_axis
        columns, rows = self._map(row_axis, column_axis)
        views = ["Return, %", *(["Printed multiplier"] if isinstance(game, Ladder) else [])]
        views += [
            *(["Gap to the formula, points"] if audited.formula else []),
            *(["As paid, %"] if self.is_paid else []),
            *(["After the fee, %"] if table.fee else []),
        ]
        return TableView(
            id=f"t{self.number}",
            title=title(table),
            formula=formula_in_words(audited.formula) if audited.formula else None,
            statements=list(map(fact_words, table.statements)),
            layouts=[(str(each.location), f"{each.shape}: {each.description}") for each in table.layouts],
            hidden=sum(bet.location.hidden for bet in table.bets),
            is_ocr=table.bets[0].location.ocr,
            reference=f"the advertised {table.claim}" if table.claim else f"the table's usual {percent(self.norm)}",
            views=views,
            setting_noun=game.setting_noun if isinstance(game, Ladder) else "",
            corner=(row_axis, column_axis),
            columns=columns,
            rows=rows,
            chart=self._chart(game) if isinstance(game, Ladder) and self.settings else None,
            settings=[self._setting(setting) for setting in self.settings] if isinstance(game, Ladder) else [],
            outcome=(game.outcome or "").capitalize(),
            boards=[self._board(bet) for bet in table.bets] if isinstance(game, Board) else [],
            paid=self._paid_terms(),
            paid_rows=self._paid_rows(),
        )

    def _map(self, row_axis: str, column_axis: str) -> tuple[list[str], list[tuple[str, list[MapCell | None]]]]:
        named = [(self.game.named(bet.key), bet) for bet in self.table.bets]
        cells = {(key.get(row_axis, ""), key[column_axis]): bet for key, bet in named}
        rows, columns = (_in_order([place[side] for place in cells]) for side in (0, 1))
        if len(rows) * len(columns) > _MAP_LIMIT:
            return [], []
        return [str(column) for column in columns], [
            (str(row), [self._cell(cells[row, column]) if (row, column) in cells else None for column in columns])
            for row in rows
        ]

    def _cell(self, bet: Bet) -> MapCell:
        views = ["none" if bet.rtp is None else self._brief(bet.rtp)]
        if isinstance(self.game, Ladder):
            views.append(f"{bet.value:,f}")
        if formula := self.audited.formula:
            gap = formula_gap(bet, formula)
            views.append("none" if gap is None else f"{to_decimal(gap * 100, 2):+,f}" if gap else "0")
        if self.is_paid:
            paid = self.audited.payments.get(bet.key)
            views.append(self._brief(paid.rtp) if paid and paid.rtp is not None else "none")
        if self.table.fee:
            net = self.table.net_return(bet)
            views.append("none" if net is None else self._brief(net))
        shade = "x"
        if bet.rtp is not None:
            rtp = float(bet.rtp)
            gap_points = (rtp - min(max(rtp, self.floor), float(self.norm))) * 100
            shade = next((name for limit, name in _SHADES if gap_points < limit), "a2")
        return MapCell(cell_id(self.number, bet.key, self.order), shade, self.flagged.get(bet.key), tuple(views))

    def _brief(self, rtp: Fraction) -> str:
        """A return that would need more than two decimals to stay on its side of a line is shown as `<99`."""
        text = shown(self.table, rtp)[:-1]
        if len(text.partition(".")[2]) == 2:
            return text
        line = Fraction(to_decimal(rtp, 4))
        return ("<" if rtp < line else ">") + trimmed(line * 100)

    def _chart(self, game: Ladder) -> Chart:
        by_rank = not game.axes
        ladders = [
            [
                (rank if by_rank else float(bet.key[-1]), float(bet.rtp or 0) * 100, bet)
                for rank, bet in enumerate(s.bets, 1)
            ]
            for s in self.settings
        ]
        points = [point for ladder in ladders for point in ladder]
        marks = sorted({float(self.norm) * 100, self.floor * 100})
        x, y = (
            count_axis([depth for depth, _, _ in points]),
            percent_axis([*marks, *(p[1] for p in points)], BOTTOM, TOP),
        )
        label = "Advertised" if self.table.claim else "Usual"
        return Chart(
            description=f"Return at each {game.rung}. The heat map holds the same figures.",
            x_title=f"{game.rung.capitalize()}s, from the lowest" if by_rank else game.keys[-1].capitalize(),
            y_title="Return",
            x_ticks=x.ticks(),
            y_ticks=y.ticks("%"),
            guides=[(Point(LEFT, y(mark)), Point(RIGHT, y(mark), f"{label} {mark:.4g}%")) for mark in marks],
            lines=[
                " ".join(f"{x(depth):g},{y(rtp):g}" for depth, rtp, _ in ladder) for ladder in ladders if ladder[1:]
            ],
            dots=[
                Point(x(depth), y(rtp))
                for ladder in ladders
                if len(points) < 80 or not ladder[1:]
                for depth, rtp, _ in ladder
            ],
            marks=list({Point(x(d), y(rtp)): None for d, rtp, bet in points if bet.key in self.flagged}),
        )

    def _setting(self, setting: Setting) -> tuple[str, ...]:
        returns = (shown(self.table, rtp) for rtp in (setting.lowest, setting.mean, setting.highest))
        flagged = sum(bet.key in self.flagged for bet in setting.bets)
        edge = f"{to_decimal((1 - setting.mean) * 100, 2):,f}%"
        return setting.name.capitalize(), str(len(setting.bets)), *returns, edge, str(flagged or "none")

    def _board(self, bet: Bet) -> BoardView:
        name, spread = self.game.describe(bet.key), self.audited.volatility.get(bet.key)
        slots = [Slot(times(figure.value), "", "", 0) for figure in bet.figures]
        facts = []
        if spread and bet.chances:
            most = max(spread.contributions) or 1
            slots = [
                Slot(
                    slot.multiplier,
                    chance_words(chance),
                    f"{to_decimal(share * 100, 2):,f}%",
                    round(100 * share / most),
                )
                for slot, chance, share in zip(slots, bet.chances, spread.contributions, strict=True)
            ]
            facts = [
                ("Standard deviation", f"{deviation(spread):,f} stakes"),
                ("Chance of losing money", percent(spread.losing_chance, Fraction(0))),
                ("Top prize", f"{times(spread.top_prize)} at {one_in(spread.top_chance)}"),
            ]
        return BoardView(
            id=f"{cell_id(self.number, bet.key, self.order)}-slots",
            name=name,
            rtp="no return" if bet.rtp is None else shown(self.table, bet.rtp),
            odds=self.game.explain_chance(bet, self.table.grid),
            slots=slots,
            facts=facts,
            finding=self.flagged.get(bet.key),
        )

    def _paid_terms(self) -> str | None:
        stakes = self.table.stakes
        if not self.audited.payments:
            return None
        terms = {"Stake": stakes.stake, "Maximum win": stakes.max_win, "Maximum profit": stakes.max_profit}
        terms["Wins floored to"] = currency_unit(stakes) if stakes.stake else None
        return " ".join(f"{name} {plain(value)}." for name, value in terms.items() if value is not None)

    def _paid_rows(self) -> list[tuple[str, ...]]:
        rows: list[tuple[str, ...]] = []
        for setting in self.settings if self.audited.payments else ():
            paid = [(bet, self.audited.payments[bet.key]) for bet in setting.bets]
            returns = [payment.rtp for _, payment in paid if payment.rtp is not None]
            thresholds = [payment.capped_from for _, payment in paid if payment.capped_from is not None]
            futile = next((self.game.describe(bet.key) for bet, payment in paid if payment.futile), "nowhere")
            span = (
                " to ".join(dict.fromkeys(shown(self.table, rtp) for rtp in (min(returns), max(returns))))
                if returns
                else ""
            )
            capped = count(sum(payment.capped for _, payment in paid), "bet")
            above = trimmed(min(thresholds), 8) if thresholds else "no maximum"
            rows.append((setting.name.capitalize(), span or "no stake given", capped, above, futile))
        return rows


def chance_words(chance: Fraction) -> str:
    return f"{to_decimal(chance * 100, 2)}%" if chance * 200 >= 1 else one_in(chance)


def _in_order(parts: Sequence[object]) -> list[object]:
    """Numbers ascending, and labels as the table gives them."""
    distinct = list(dict.fromkeys(parts))
    return distinct if isinstance(distinct[0], str) else sorted(distinct, key=lambda part: Fraction(str(part)))
