# A lobby of several games, in which only the American roulette's top line falls short of its claim.
# The site is fictitious.
site: Amber Arcade
url: https://amber-arcade.example
captured: 2026-12-01
games:
  - game: prizes
    title: Cases
    advertised_rtp: 97%
    multipliers: {easy: [10, 2, 0.2], hard: [100, 15, 1, 0]}
    chances: {easy: [4%, 21%, 75%], hard: [0.5%, 2%, 17%, 80.5%]}
  - game: fixed-odds
    title: Hilo
    advertised_rtp: 99%
    multipliers: {7 or higher: 1.84, above 7: 2.145, ace: 12.87}
    chances: {7 or higher: 7/13, above 7: 6/13, ace: 1/13}
  - game: streak
    title: Chicken Road
    advertised_rtp: 99%
    step_chances: {easy: [9/10, 8/9, 7/8, 6/7, 5/6]}
    multipliers: {easy: [1.10, 1.24, 1.41, 1.65, 1.98]}
  - game: roulette
    advertised_rtp: 94.74%
    pockets: 38
    pays: to-1
    multipliers: {straight up: 35, split: 17, street: 11, corner: 8, top line: 6, dozen: 2, red or black: 1}
  - game: video-poker
    title: Jacks or Better
    advertised_rtp: 99.54%
    multipliers: [800, 50, 25, 9, 6, 4, 3, 2, 1]
