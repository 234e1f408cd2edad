waivers:
  - site: Copper Kettle
    rule: payout-cap
    reason: reported to the operator
    bets:
      - {tiles: 25, mines: 5, picks: 20, multipliers: [10000]}
      - {tiles: 25, mines: 10, picks: 12, multipliers: [10000]}
      - {tiles: 25, mines: 10, picks: 13, multipliers: [10000]}
      - {tiles: 25, mines: 10, picks: 14, multipliers: [10000]}
      - {tiles: 25, mines: 10, picks: 15, multipliers: [10000]}
  - site: Copper Kettle
    rule: compounding-edge
    reason: reported to the operator
    bets:
      - {level: coin, step: 2, multipliers: [3.84]}
      - {level: coin, step: 3, multipliers: [7.53]}
      - {level: coin, step: 4, multipliers: [14.76]}
      - {level: coin, step: 5, multipliers: [28.93]}
      - {level: coin, step: 6, multipliers: [56.69]}
      - {level: coin, step: 7, multipliers: [111.12]}
      - {level: coin, step: 8, multipliers: [217.80]}
      - {level: coin, step: 9, multipliers: [426.88]}
      - {level: coin, step: 10, multipliers: [836.68]}
  - site: Paper Lantern
    rule: shifted-rungs
    reason: reported to the operator
    bets:
      - {tiles: 25, mines: 1, picks: 16, multipliers: [3.09]}
      - {tiles: 25, mines: 1, picks: 17, multipliers: [3.54]}
      - {tiles: 25, mines: 1, picks: 18, multipliers: [4.13]}
      - {tiles: 25, mines: 1, picks: 19, multipliers: [4.95]}
      - {tiles: 25, mines: 1, picks: 20, multipliers: [6.19]}
      - {tiles: 25, mines: 1, picks: 21, multipliers: [8.25]}
      - {tiles: 25, mines: 1, picks: 22, multipliers: [12.38]}
      - {tiles: 25, mines: 1, picks: 23, multipliers: [24.75]}
  - site: Paper Lantern
    rule: off-pattern-rung
    reason: reported to the operator
    bets:
      - {tiles: 25, mines: 3, picks: 7, multipliers: [2.97]}
  - site: Paper Lantern
    rule: asymmetric-board
    reason: reported to the operator
    bets:
      - {rows: 16, risk: high, multipliers: [1000, 130, 26, 9, 4, 2, 0.2, 0.2, 0.2, 0.2, 0.2, 2, 4, 9, 26, 103, 1000]}
  - site: Slate Harbour
    rule: off-pattern-rung
    reason: reported to the operator
    bets:
      - {tiles: 25, mines: 3, picks: 7, multipliers: [2.97]}
  - site: Slate Harbour
    rule: rounding-cost
    reason: reported to the operator
    bets:
      - {tiles: 25, mines: 3, picks: 1, multipliers: [1.13]}
      - {tiles: 25, mines: 3, picks: 2, multipliers: [1.29]}
      - {tiles: 25, mines: 3, picks: 3, multipliers: [1.48]}
      - {tiles: 25, mines: 3, picks: 6, multipliers: [2.35]}
      - {tiles: 25, mines: 3, picks: 7, multipliers: [2.97]}
  - site: Slate Harbour
    rule: rounding-cost
    reason: reported to the operator
    bets:
      - {level: hard, step: 1, multipliers: [1.96]}
      - {level: easy, step: 2, multipliers: [1.74]}
