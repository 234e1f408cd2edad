# A coin ladder that charges its edge on every rung, and a Mines table with a stated cap.
# The site is fictitious.
site: Copper Kettle
url: https://copper-kettle.example
captured: 2026-12-01
games:
  - game: streak
    title: Coin Flip
    advertised_rtp: 98%
    chances: {coin: 1/2}
    multipliers:
      coin: [1.96, 3.84, 7.53, 14.76, 28.93, 56.69, 111.12, 217.80, 426.88, 836.68]
  - game: mines
    advertised_rtp: 98%
    max_multiplier: 10000
    stake: 1.00
    multipliers:
      1: [1.02, 1.06, 1.11, 1.16, 1.22, 1.28, 1.36, 1.44, 1.53, 1.63, 1.75, 1.88, 2.04, 2.22, 2.45, 2.72, 3.06, 3.50, 4.08, 4.90, 6.12, 8.16, 12.25, 24.50]
      3: [1.11, 1.27, 1.46, 1.69, 1.97, 2.32, 2.76, 3.31, 4.02, 4.95, 6.19, 7.88, 10.24, 13.66, 18.78, 26.83, 40.25, 64.40, 112.70, 225.40, 563.50, 2254.00]
      5: [1.22, 1.54, 1.97, 2.55, 3.35, 4.47, 6.07, 8.41, 11.92, 17.33, 26.00, 40.45, 65.74, 112.70, 206.61, 413.23, 929.77, 2479.40, 8677.90, 10000]
      10: [1.63, 2.80, 4.95, 9.08, 17.33, 34.67, 73.20, 164.71, 400.02, 1066.72, 3200.18, 10000, 10000, 10000, 10000]
  - game: target
    title: Limbo
    advertised_rtp: 98%
    chances: {1.50: 65.33%, 2.00: 49.00%, 10.00: 9.800%, 100.00: 0.9800%}
