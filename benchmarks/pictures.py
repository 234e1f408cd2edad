"""Draw payout tables as screenshots and scans, for the OCR benchmark and tests."""

import io
import random
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter, ImageFont

THEMES = {  # page, text, stripe
    "light": ("#ffffff", "#111111", "#eef1f5"),
    "dark": ("#0f212e", "#d5dceb", "#213743"),
    "sepia": ("#f6efdf", "#4a3b28", "#e9dfc6"),
    "night": ("#121212", "#4be38a", "#242424"),
}
PILLS = [("#ff003f", "#ffffff"), ("#ff7a1a", "#1a1a1a"), ("#ffc000", "#1a1a1a"), ("#2f6fed", "#ffffff")]
_FONTS = (
    *("LiberationSans-Regular", "DejaVuSans", "LiberationSerif-Regular", "NotoSans-Regular", "LiberationMono-Regular"),
    *("DejaVuSans-Bold", "NotoSerif-Regular", "LiberationSans-Bold", "DejaVuSansMono", "DejaVuSerif"),
)
MARKED_ZEROS = ("DejaVuSansMono", "DejaVuSansMono-Bold", "LiberationMono-Regular", "LiberationMono-Bold")


def installed_fonts(names=_FONTS):
    found = {path.stem: path for path in Path("/usr/share/fonts").rglob("*.ttf")}
    return [found[name] for name in names if name in found]


def draw(rows, font=None, size=14, scale=1, theme="light", style="striped"):
    """A row of one cell is a heading. `style` is striped, ruled, plain or pills. Without a font, Pillow's own."""
    face = ImageFont.truetype(font, size * scale) if font else ImageFont.load_default(size * scale)
    page, ink, stripe = THEMES[theme]
    pad, pitch = round(0.65 * size * scale), round((2.3 if style == "pills" else 1.7) * size * scale)
    body = [row for row in rows if len(row) > 1]
    widths = [
        max(face.getlength(row[at]) for row in body if at < len(row)) + 2 * pad for at in range(max(map(len, body)))
    ]
    if style == "pills":
        widths[1:] = [max(widths[1:])] * len(widths[1:])
    least = max(face.getlength(row[0]) for row in rows)
    picture = Image.new("RGB", (int(max(sum(widths), least)) + 4 * pad, pitch * len(rows) + 4 * pad), page)
    pen = ImageDraw.Draw(picture)
    for number, row in enumerate(rows):
        x, y = 2 * pad, 2 * pad + number * pitch
        if len(row) == 1:
            pen.text((x, y + pitch / 2), row[0], ink, face, "lm")
            continue
        if style == "striped" and number % 2:
            pen.rectangle((x, y, x + sum(widths), y + pitch), stripe)
        for at, (text, width) in enumerate(zip(row, widths, strict=False)):
            if style == "pills" and at:
                fill, colour = PILLS[min(at - 1, len(row) - 1 - at) % len(PILLS)]
                pen.rounded_rectangle(
                    (x + 2 * scale, y + 3 * scale, x + width - 2 * scale, y + pitch - 3 * scale), 5 * scale, fill
                )
                pen.text((x + width / 2, y + pitch / 2), text, colour, face, "mm")
            else:
                if style == "ruled":
                    pen.rectangle((x, y, x + width, y + pitch), outline=ink, width=1)
                pen.text((x + width - pad, y + pitch / 2), text, ink, face, "rm")
            x += width
    return picture


def scanned(picture, degrees, seed=0):
    """Askew, soft and speckled."""
    turned = picture.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=picture.getpixel((0, 0)))
    grain = Image.frombytes("L", turned.size, random.Random(seed).randbytes(turned.width * turned.height))
    return Image.blend(turned.filter(ImageFilter.GaussianBlur(0.7)), grain.convert("RGB"), 0.06)


def encoded(picture, kind, **options):
    stream = io.BytesIO()
    picture.save(stream, kind, **options)
    return stream.getvalue()
