"""For tests of the loaders alone: a file's bytes as a Document, and its parts as plain text."""

import io

from PIL import Image

from paytable_audit.auditor.loading import loading_options
from paytable_audit.loaders import load, source_of
from paytable_audit.loaders.excerpts import excerpt

OPTIONS = loading_options(progress=lambda message: None)


def loaded(name, content):
    return load(source_of(name, content), OPTIONS)


def texts(document):
    return [[cell.text for cell in row] for row in document.rows if row]


def aside(document):
    return [(item.reason, item.text) for item in document.set_aside]


def doubts(document):
    return [cell.doubt for row in document.rows for cell in row if cell.doubt]


def cell_of(document, text):
    return next(cell for row in document.rows for cell in row if cell.text == text)


def evidence(name, content, text):
    return excerpt(source_of(name, content), cell_of(loaded(name, content), text).location, text)


def crop_of(name, content, text):
    return Image.open(io.BytesIO(evidence(name, content, text).png)).convert("RGB")
