# Honest tables, and a bet history in which Mines wins on large stakes are paid short.
# The site is fictitious, and its rounds are simulated.
site: Tin Heron
url: https://tin-heron.example
captured: 2026-12-01
rounds: rounds/tin-heron.csv
games:
  - game: mines
    advertised_rtp: 99%
    multipliers:
      3: [1.13, 1.29, 1.48, 1.71, 2.00, 2.35, 2.79, 3.35, 4.07, 5.00]
  - game: plinko
    advertised_rtp: 99%
    multipliers:
      8:
        high: [29, 4, 1.5, 0.3, 0.2, 0.3, 1.5, 4, 29]
