"""Draw whole game screens, and measure how exactly their pills and settings are read.

python benchmarks/screens.py [SCREENS] [SEED] [FOLDER TO KEEP THEM IN]
"""

import random
import sys
import time
from collections import Counter
from pathlib import Path

from engines import BOARDS
from pictures import MARKED_ZEROS, PILLS, THEMES, encoded, installed_fonts
from PIL import Image, ImageDraw, ImageFont

from paytable_audit.auditor.loading import loading_options
from paytable_audit.loaders import load, source_of

_FINE = 3  # drawn this many times larger and then reduced, as a browser smooths its shapes


class Screen:
    """A dark or light page with a title, a balance and a bet panel."""

    def __init__(self, title, font=None, theme="dark", size=(1150, 720)):
        self.font, self.size = font, size
        self.page, self.ink, self.field = THEMES[theme]
        self._picture = Image.new("RGB", (size[0] * _FINE, size[1] * _FINE), self.page)
        self._pen = ImageDraw.Draw(self._picture)
        self.text(16, 24, title, 20)
        self.text(480, 24, "Balance 1,250.00")
        self.text(16, 70, "Bet Amount")
        self.box((16, 84, 236, 116), self.field)
        self.text(26, 100, "1.00")
        self.text(200, 100, "2x")
        self._next = 140

    def text(self, x, y, text, size=14, colour=None, anchor="lm"):
        face = ImageFont.truetype(self.font, size * _FINE) if self.font else ImageFont.load_default(size * _FINE)
        self._pen.text((x * _FINE, y * _FINE), text, colour or self.ink, face, anchor)

    def box(self, box, fill, radius=4, outline=None):
        self._pen.rounded_rectangle([side * _FINE for side in box], radius * _FINE, fill, outline, _FINE)

    def setting(self, label, value, options=(), style="under"):
        """`style` is under, beside, buttons or stacked. Of the `options`, the one equal to `value` is lit."""
        y = self._next
        self.text(16, y, label)
        self._next += 70 + 34 * (len(options) - 1) * (style == "stacked")
        if style == "beside":
            self.text(230, y, value, anchor="rm")
        elif style == "under":
            self.box((16, y + 14, 236, y + 46), self.field)
            self.text(26, y + 30, value)
        for at, option in enumerate(options):
            width = 90 if style == "stacked" else 246 / len(options)
            left, top = (16, y + 14 + 34 * at) if style == "stacked" else (16 + at * width, y + 14)
            self.box((left, top, left + width - 4, top + 30), "#2f6fed" if option == value else self.field)
            self.text(left + width / 2 - 2, top + 15, option, 13, "#ffffff" if option == value else None, "mm")

    def board(self, texts, pitch=40, size=12, style="filled", row=0):
        """Pegs over pills. `style` is filled, joined, outlined or bare."""
        rows, middle = len(texts) - 1, 660
        step = min(0.85 * pitch, 480 / rows)
        for line in range(rows):
            for at in range(line + 3):
                x, y, radius = middle + (at - line / 2 - 1) * pitch, 80 + line * step, max(pitch / 11, 2)
                self.box((x - radius, y - radius, x + radius, y + radius), self.ink, radius)
        top = 80 + (rows - 1) * step + (0.45 + 0.8 * row) * pitch
        for at, text in enumerate(texts):
            x, half = middle + (at - rows / 2) * pitch, pitch / 2 - (1.5 if style == "filled" else 0)
            fill, colour = PILLS[min(at, rows - at) % len(PILLS)]
            box = x - half, top, x + half, top + 0.7 * pitch
            if style != "bare":
                self.box(box, None if style == "outlined" else fill, 4 * (style == "filled"), fill)
            self.text(x, top + 0.35 * pitch, text, size, colour if style in ("filled", "joined") else None, "mm")

    def history(self, texts, across=False):
        for at, text in enumerate(texts):
            self.text(*((620 + 70 * at, 52) if across else (1080, 120 + 34 * at)), text)

    def numbers(self, count=40, across=8):
        for at in range(count):
            x, y = 300 + at % across * 56, 70 + at // across * 52
            self.box((x, y, x + 50, y + 46), "#2f6fed" if at % 7 == 3 else self.field)
            self.text(x + 25, y + 23, str(at + 1), 17, "#ffffff" if at % 7 == 3 else None, "mm")

    def picture(self):
        return self._picture.resize(self.size, Image.Resampling.BOX)


def make_case(rng, fonts):
    """Half of the boards have one slot mistyped."""
    (rows, risk), board = rng.choice(sorted(BOARDS.items()))
    figures = [f"{pays}" for pays in board]
    if rng.random() < 0.5:
        figures[rng.randrange(len(figures))] = rng.choice(["1.7", "17", "0.8", "6", "3.4", "38", "7.1", "71"])
    size, sign = rng.choice([7, 8, 9, 10, 11, 12, 13, 14]), rng.choice(["x", "×", ""])
    screen = Screen("Plinko", rng.choice(fonts), rng.choice(list(THEMES)))
    style = rng.choice(["under", "beside", "buttons", "stacked"])
    has_buttons = style in ("buttons", "stacked")
    screen.setting("Risk", risk.title(), ["Low", "Medium", "High"] * has_buttons, style)
    screen.setting("Rows", str(rows), ["8", "10", "12", "14", "16"] * has_buttons, style)
    texts = [figure + sign * (len(figure) < 4) for figure in figures]
    screen.board(
        texts, size * rng.uniform(2.9, 3.3), size, rng.choice(["filled", "filled", "joined", "outlined", "bare"])
    )
    screen.history(rng.choices(texts, k=6), across=rng.random() < 0.5)
    content = encoded(screen.picture(), rng.choice(["PNG", "JPEG"]), quality=rng.randint(70, 92))
    return content, size, figures, {f"Risk: {risk.title()}", f"Rows: {rows}"}


def main(screens="48", seed="1", keep=None):
    rng, counts, slowest = random.Random(int(seed)), Counter(), 0
    fonts = installed_fonts() + installed_fonts(MARKED_ZEROS)
    for number in range(int(screens)):
        content, size, figures, settings = make_case(rng, fonts)
        if keep:
            Path(keep, f"{number:02}.png").write_bytes(content)
        start = time.perf_counter()
        rows = load(source_of("screen.png", content), loading_options(progress=lambda message: None)).rows
        slowest = max(slowest, time.perf_counter() - start)
        pills = [cell for row in rows if len(row) > 1 for cell in row]
        given = {row[0].text for row in rows if len(row) == 1 and ":" in row[0].text}
        wrong = [(c.text, f) for c, f in zip(pills, figures, strict=False) if not c.doubt and c.text.rstrip("x") != f]
        is_declined = not pills or any(cell.doubt for cell in pills)
        outcome = "declined" if is_declined else "MISREAD" if wrong or len(pills) != len(figures) else "read"
        counts[f"{'10 to 14' if size > 9 else '7 to 9'} px: {outcome}"] += 1
        counts.update(
            {"wrong pills": len(wrong), "settings read": len(given & settings), "wrong settings": len(given - settings)}
        )
        doubted = [cell.doubt[:60] for cell in pills if cell.doubt][:2]
        print(number, f"{size} px", outcome, len(pills), wrong, doubted, given ^ settings, file=sys.stderr)
    print(f"{screens} screens: {dict(sorted(counts.items()))}; at most {slowest:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
