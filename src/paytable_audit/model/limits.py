"""Ceilings on input, set well above real use so that a hostile file is refused at once."""

FILE_BYTES = 50_000_000
TEXT_BYTES = 5_000_000
UNPACKED_BYTES = 30_000_000
PAGES = 1_000
PAGE_CHARACTERS = 100_000
CELLS = 300_000
UNMERGED_ROWS = 5_000  # of a lookup table; a longer one is held only to FILE_BYTES, and to CELLS once merged
COLUMNS = 1_000
NESTING = 40
PIXELS = 40_000_000
OCR_CELLS = 2_000
DIGITS = 130  # the fair odds of the deepest rung on 400 tiles have 120
TILES = 400
ROWS = 64
STEPS = 400
NUMBERS = 400
SEGMENTS = 1_000
ROUNDS = 3_000_000
HISTORY_BYTES = 300_000_000
HISTORY_JSON_BYTES = 60_000_000  # one JSON document is held whole; JSON Lines are not
CURRENCIES = 300
