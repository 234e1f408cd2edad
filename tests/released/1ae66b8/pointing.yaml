site: Reed Market
rounded_for_display: [mines]
replies:
  - {date: 2026-12-04, text: The second table is no longer offered.}
rounds:
  file: history.csv
  fields: {given: stake, back: payout, gems: picks}
  game: mines
  mines: 3
  per: 100
  selection: true
games:
  - game: mines
    title: Reed Mines
    advertised_rtp: 99%
    file: help.md
    lines: 1-15
    mines: 3
    per: 100
    pays: for-1
    columns: {Round: picks, Cents: multiplier}
    ignore:
      - {lines: 11-15, reason: last year's prices}
