"""One table as page records: its heat map, chart, summary and boards."""

from dataclasses import dataclass

from paytable_audit.analysis.money import currency_unit
from paytable_audit.analysis.returns import settings
from paytable_audit.games import GAMES
from paytable_audit.games.base import Board, Ladder
from paytable_audit.model.display import capitalised, count, one_in, percent, plain, signed, times, trimmed
from paytable_audit.model.finding import Severity
from paytable_audit.model.result import AuditedTable, Setting
from paytable_audit.reports.explanation import fact_words, layout_words
from paytable_audit.reports.html.board_view import BoardView, board_view
from paytable_audit.reports.html.charts import BOTTOM, LEFT, RIGHT, TOP, Chart, Point, count_axis, percent_axis
from paytable_audit.reports.html.heat_map import HeatMap, Mapper, Unread, bet_order, cell_id
from paytable_audit.reports.html.norms import norm_of
from paytable_audit.reports.wording import formula_in_words, return_range, second_reading, shown, title


@dataclass
class TableView:
    id: str
    title: str
    formula: str | None
    second_reading: str | None
    statements: list[tuple[str, str, str]]
    layouts: list[tuple[str, str]]
    hidden: int
    is_ocr: bool
    reference: str
    heat_map: HeatMap | None
    setting_noun: str
    chart: Chart | None
    settings: list[tuple[str, ...]]
    outcome: str
    boards: list[BoardView]
    single_bets: list[tuple[str, ...]]
    paid: str | None
    paid_rows: list[tuple[str, ...]]


class TableViewer:
    def __init__(self, audited: AuditedTable, number: int, finding_numbers: dict[int, int]) -> None:
        self.audited, self.table, self.number = audited, audited.table, number
        self.game = GAMES[audited.table.game]
        self.flagged = {
            fault.bet.key: finding_numbers[id(finding)]
            for finding in reversed(audited.findings)
            if finding.severity > Severity.NOTE
            for fault in finding.faults
        }
        self.settings = settings(self.table)
        self.norm = norm_of(audited)

    def view(self, unread: Unread) -> TableView:
        table, audited, game, order = self.table, self.audited, self.game, bet_order(self.audited)
        boards = [bet for bet in table.bets if isinstance(game, Board) and len(bet.figures) > 1]
        anchors = {bet.key: f"{cell_id(self.number, bet.key, order)}-slots" for bet in boards}
        mapper = Mapper(audited, self.number, self.norm, self.flagged, anchors)
        reference = f"the advertised {table.claim}" if table.claim else f"the table's usual {percent(self.norm.high)}"
        return TableView(
            id=f"t{self.number}",
            title=title(table),
            formula=formula_in_words(audited.formula) if audited.formula else None,
            second_reading=second_reading(audited),
            statements=list(map(fact_words, table.statements)),
            layouts=[(str(each.location), layout_words(each)) for each in table.layouts],
            hidden=sum(bet.location.hidden for bet in table.bets),
            is_ocr=table.bets[0].location.ocr,
            reference=reference + " after the fee" * bool(table.fee) + " before rounding" * bool(audited.unrounded),
            heat_map=mapper.heat_map(unread),
            setting_noun=game.setting_noun if isinstance(game, Ladder) else "",
            chart=self._chart(game) if isinstance(game, Ladder) and self.settings else None,
            settings=[self._setting(setting) for setting in self.settings] if isinstance(game, Ladder) else [],
            outcome=capitalised(game.outcome or ""),
            boards=[board_view(audited, bet, anchors[bet.key], self.flagged.get(bet.key)) for bet in boards],
            single_bets=self._single_bets() if isinstance(game, Board) else [],
            paid=self._paid_terms(),
            paid_rows=self._paid_rows(),
        )

    def _single_bets(self) -> list[tuple[str, ...]]:
        """Bets that pay what they print and have one prize, which need no board of their own."""
        return [
            (
                capitalised(self.game.describe(bet.key)),
                times(bet.value),
                one_in(bet.chances[0]),
                shown(self.table, bet.rtp),
            )
            for bet in self.table.bets
            if len(bet.figures) == 1 and bet.chances and bet.rtp is not None
        ]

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
        marks = sorted({float(self.norm.low) * 100, float(self.norm.high) * 100})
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
        edge = f"{signed((1 - setting.mean) * 100)}%"
        return setting.name.capitalize(), str(len(setting.bets)), *returns, edge, str(flagged or "none")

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
            span = return_range(self.table, returns) if returns else ""
            capped = count(sum(payment.capped for _, payment in paid), "bet")
            above = trimmed(min(thresholds), 8) if thresholds else "no maximum"
            rows.append((setting.name.capitalize(), span or "no stake given", capped, above, futile))
        return rows
