"""The reviewer's steps. Each is one change to one site file, and then the page is shown again."""

import os
from collections.abc import Callable
from importlib.resources import files
from pathlib import PurePath

from flask import Blueprint, request
from werkzeug import Response

from paytable_audit.desk.draft import DeskError, Draft
from paytable_audit.desk.fields import keys_from, part_from
from paytable_audit.desk.pages import show
from paytable_audit.desk.state import desk
from paytable_audit.model import limits

routes = Blueprint("steps", __name__)


def _edit(change: Callable[[Draft], object]) -> Response:
    name = request.args["site"]
    desk().folder.edit(name, request.form["version"], change)
    return show(name)


def _admitted() -> list[str]:
    sent = request.files.getlist("files")
    uploads = [(file.filename, file.read(limits.FILE_BYTES + 1)) for file in sent if file.filename]
    if (pasted := request.form.get("pasted", "")).strip():
        uploads.append(("pasted.txt", pasted.replace("\r\n", "\n").encode()))
    if not uploads:
        raise DeskError("choose a file, or paste a table")
    stored, refused = desk().folder.admit(uploads)
    desk().alerts += refused
    return stored


@routes.post("/new")
def new() -> Response:
    """A site file that is dropped stays a site of its own, and keeps the files that it points at."""
    folder, stored = desk().folder, _admitted()
    sites, loose = folder.contents()
    sources = [name for name in stored if name not in sites]
    if dropped := [name for name in stored if name in sites]:
        sources = [name for name in sources if name in loose]
    return show(folder.start_site(request.form.get("title", ""), sources) if sources else next(iter(dropped), None))


@routes.post("/adopt")
def adopt() -> Response:
    folder, file = desk().folder, request.form["file"]
    folder.path(file)
    return show(folder.start_site("", [file]))


@routes.post("/sample")
def sample() -> Response:
    folder, content = desk().folder, (files(__package__) / "sample.txt").read_bytes()
    return show(folder.start_site("Saffron Quay (a made-up site)", [folder.store("saffron-quay.txt", content)]))


@routes.post("/add")
def add() -> Response:
    def change(draft: Draft) -> None:
        for file in _admitted():
            draft.add(PurePath(os.path.relpath(file, PurePath(request.args["site"]).parent)).as_posix())

    return _edit(change)


@routes.post("/remove")
def remove() -> Response:
    return _edit(lambda draft: draft.remove(request.form["file"]))


@routes.post("/describe")
def describe() -> Response:
    return _edit(lambda draft: draft.describe(keys_from(request.form)))


@routes.post("/state")
def state() -> Response:
    """Only the fields that were changed are applied, since the entries for one file may differ in the others."""
    form = request.form
    keys = {key: value for key, value in keys_from(form).items() if value != form.get(f"was.{key}", "")}
    return _edit(lambda draft: draft.state(form["file"], keys))


@routes.post("/answer")
def answer() -> Response:
    form = request.form
    keys = {key: value for key, value in keys_from(form).items() if value}
    if "question" in form and not keys:
        raise DeskError("say what at least one column holds")
    if "everywhere" in form:
        return _edit(lambda draft: draft.supply(form["file"], keys))
    if (entry := form.get("entry", type=int)) is not None:
        return _edit(lambda draft: draft.amend(entry, keys))
    if not (part := part_from(form)) and not keys:
        raise DeskError("select a part of the source first")
    return _edit(lambda draft: draft.select(form["file"], part, keys, "alone" in form))


@routes.post("/ignore")
def ignore() -> Response:
    form = request.form
    return _edit(lambda draft: draft.ignore(form["file"], part_from(form), form["reason"].strip()))


@routes.post("/type")
def type_figure() -> Response:
    form = request.form
    return _edit(lambda draft: draft.type_figure(form["file"], part_from(form), form["figure"].strip()))


@routes.post("/undo")
def undo() -> Response:
    desk().folder.undo(request.args["site"], request.form["version"])
    return show(request.args["site"])


@routes.post("/cancel")
def cancel() -> Response:
    desk().front.cancel(request.args["site"])
    return show(request.args["site"])


@routes.post("/again")
def again() -> Response:
    desk().forget(request.args["site"])
    return show(request.args["site"])
