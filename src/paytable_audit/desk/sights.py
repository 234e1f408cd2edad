"""Keep what OCR saw in each picture while the desk runs, so that an answer does not wait for it again."""

import hashlib
import os
import pickle
from pathlib import Path
from typing import TYPE_CHECKING

from paytable_audit.loaders import ocr
from paytable_audit.loaders.options import Options

if TYPE_CHECKING:
    from PIL.Image import Image


def remember_sights(scratch: Path) -> None:
    """Wraps the loaders' one way in to OCR, in this process. No answer in a site file changes what OCR sees."""
    look = ocr.read

    def read(picture: "Image", origin: ocr.Origin, options: Options) -> ocr.Sight:
        key = hashlib.sha256(repr((origin, picture.size, picture.mode)).encode() + picture.tobytes())
        kept = scratch / key.hexdigest()
        if not kept.exists():
            draft = kept.with_suffix(f".{os.getpid()}")  # a worker may be stopped at any moment
            draft.write_bytes(pickle.dumps(look(picture, origin, options)))
            draft.replace(kept)
        sight: ocr.Sight = pickle.loads(kept.read_bytes())  # a fresh copy, since typed figures are put into it
        return sight

    ocr.read = read
