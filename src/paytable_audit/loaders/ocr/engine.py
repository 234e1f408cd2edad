"""rapidocr, offline, with the models that come in its wheel."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import onnxruntime
import rapidocr
from rapidocr.ch_ppocr_det import TextDetector
from rapidocr.ch_ppocr_rec import TextRecInput, TextRecognizer

from paytable_audit.loaders.ocr.ink import Pixels, Rect

DETECTOR_PIXELS = 2_400_000  # at a time, which bounds its memory
_OVERLAP = 120


@cache
def _models() -> tuple[Any, Any]:
    onnxruntime.disable_telemetry_events()  # in case our caller loaded it before we could set its variable
    folder = Path(rapidocr.__file__).with_name("models")
    settings = rapidocr.RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,  # the angle classifier turns 7x into XL
            "Det.model_path": str(max(folder.glob("*_det_*.onnx"))),  # given no path, rapidocr may download a model
            "Rec.model_path": str(max(folder.glob("*_rec_*.onnx"))),
            "EngineConfig.onnxruntime.enable_cpu_mem_arena": True,
            "Det.limit_side_len": 32,  # we scale the picture ourselves
            "Det.max_candidates": 3000,
            "Rec.rec_img_shape": [3, 48, 64],  # the default pads every cell to the width of a sentence
            "Rec.rec_batch_num": 8,
        }
    ).cfg
    settings.Det.engine_cfg = settings.Rec.engine_cfg = settings.EngineConfig.onnxruntime
    settings.Rec.font_path = None
    return TextDetector(settings.Det), TextRecognizer(settings.Rec)


def detect(picture: Pixels, pixels: int = DETECTOR_PIXELS) -> Iterator[Rect]:
    """Boxes that hold text, sought at about this many pixels. A tall picture is taken in overlapping strips."""
    height, width = picture.shape[:2]
    scale = min(2.0, 2400 / width, max((pixels / width / height) ** 0.5, min(1100 / width, 1.0)))
    scaled = cv2.resize(
        picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC if scale > 1 else cv2.INTER_AREA
    )
    step = DETECTOR_PIXELS // scaled.shape[1] + 8
    for start in range(0, scaled.shape[0], step):
        first = max(start - _OVERLAP, 0)
        strip = scaled[first : start + step + _OVERLAP]
        boxes = _models()[0](strip).boxes if min(strip.shape[:2]) >= 16 else None
        for corners in () if boxes is None else boxes + np.array([0, first]):
            if start <= corners[:, 1].mean() < start + step:
                (left, top), (right, bottom) = corners.min(axis=0) / scale, corners.max(axis=0) / scale
                yield max(int(left), 0), max(int(top), 0), int(right) + 1, int(bottom) + 1


def recognise(crops: Sequence[Pixels]) -> list[tuple[str, float]]:
    """Each crop's text, and the model's confidence."""
    if not crops:
        return []
    result = _models()[1](TextRecInput(img=list(crops)))
    return list(zip(result.txts, result.scores, strict=True))
