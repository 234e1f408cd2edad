"""Screenshots and photographs: PNG, JPEG and WebP."""

import io
import warnings

from PIL import Image, ImageOps, ImageStat

from paytable_audit.loaders import ocr
from paytable_audit.loaders.options import Options
from paytable_audit.loaders.pages import Pages
from paytable_audit.model import limits
from paytable_audit.model.document import Document
from paytable_audit.model.place import Location, UnreadableError


def load(content: bytes, file: str, options: Options) -> Document:
    picture = open_image(content, file)
    if min(picture.size) < 16 or max(picture.size) < 64:  # an icon
        return Document()
    ocr.require_engine(Location(file), "this is a picture")
    options.progress(f"reading {file} by OCR")
    pages = Pages()
    pages.add(ocr.read_lines(picture, Location(file), 1.0, options.progress))
    return Document([*pages.rows()])


def open_image(content: bytes, file: str) -> Image.Image:
    """Upright, in colour and opaque."""
    too_large = UnreadableError(
        f"a picture may have at most {limits.PIXELS // 10**6} million pixels; crop it to the table", Location(file)
    )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            opened = Image.open(io.BytesIO(content), formats=["PNG", "JPEG", "WEBP"])
            if opened.width * opened.height > limits.PIXELS:
                raise too_large
            picture = ImageOps.exif_transpose(opened)
            if not picture.has_transparency_data:
                return picture.convert("RGB")
            picture = picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise UnreadableError("the picture is damaged or cut short; save it again as PNG", Location(file)) from None
    alpha = picture.getchannel("A")
    is_light = alpha.getbbox() is not None and ImageStat.Stat(picture.convert("L"), alpha).median[0] > 127
    backdrop = Image.new("RGBA", picture.size, "black" if is_light else "white")
    return Image.alpha_composite(backdrop, picture).convert("RGB")
