version: 1
site: Slate Quay
games:
  - game: streak
    advertised_rtp: 98%
    min_multiplier: 1.01
    step_chances:
      easy: [9/10, 4/5, 1/2]
    multipliers:
      easy: [1.08, 1.36, 2.72]
  - game: target
    advertised_rtp: 99%
    fee_on_profit: 4%
    chances:
      2.00: 49.50%
  - game: fixed-odds
    title: Hilo
    multipliers:
      higher: 2.1
      lower: 2.1
    chances:
      higher: 6/13
      lower: 6/13
  - game: prizes
    advertised_rtp: 95%
    title: Quay Case
    multipliers:
      small: [0, 0.5, 2, 30]
    weights:
      small: [44, 30, 25, 1]
  - game: roulette
    pockets: 38
    multipliers:
      straight: 36
      red: 2
