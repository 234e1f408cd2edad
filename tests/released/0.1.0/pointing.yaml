version: 1
site: Slate Harbour
stake: 0.10
games:
  - {game: mines, file: named.csv, advertised_rtp: 99%, decimal_mark: comma, columns: {B: mines, Z: picks, 3: multiplier}}
  - {game: plinko, file: half.csv, rows: 8, half_boards: edge, house_edge: 1%}
  - {game: streak, file: tower.csv, chances: {easy: 3/4, hard: 1/2}}
