"""What the desk shows and hands out. Nothing here changes a file."""

import io
import zipfile
from pathlib import PurePath
from typing import Any

from flask import Blueprint, abort, redirect, render_template, request, send_file, url_for
from werkzeug import Response

from paytable_audit.desk import fields
from paytable_audit.desk.draft import DeskError, Draft, draft_of
from paytable_audit.desk.folder import version_of
from paytable_audit.desk.guard import REPORT_POLICY
from paytable_audit.desk.jobs import Job
from paytable_audit.desk.state import desk
from paytable_audit.desk.tasks import Standing, Study

routes = Blueprint("pages", __name__)
_PATIENCE = 1.5  # seconds that a page waits for its result before it shows progress instead


def show(name: str | None) -> Response:
    """Go to a site's page, or else to the first page."""
    return redirect(url_for("pages.site", site=name) if name else url_for("pages.home"), 303)


@routes.get("/")
def home() -> str:
    names, loose = desk().folder.contents()
    sites = {name: _standing(name, desk().standing(name)) for name in names}
    return render_template(
        "home.html", sites=sites, loose=loose, folder=desk().folder.root, alerts=desk().take_alerts()
    )


@routes.get("/standing")
def standing() -> dict[str, Any]:
    name = request.args["site"]
    job = desk().standing(name)
    job.is_done(_PATIENCE)
    return _standing(name, job)._asdict()


def _standing(name: str, job: Job[Standing] | Job[Study]) -> Standing:
    try:
        found = job.result() if job.is_done() else Standing(name, "reading", "Reading…")
    except DeskError as error:
        return Standing(name, "incomplete", "No result", str(error))
    return found.standing if isinstance(found, Study) else found


@routes.get("/site")
def site() -> str:
    name, folder = request.args["site"], desk().folder
    if not folder.is_site(name):
        raise DeskError(f"{name} is not a site file")
    text, job = folder.text(name), desk().study(name)
    page: dict[str, Any] = {"name": name, "text": text, "version": version_of(text), "can_undo": folder.can_undo(name)}
    try:
        draft = draft_of(name, text)
    except DeskError as error:
        draft, page["locked"] = Draft(""), str(error)  # the result is shown all the same
    page |= {"draft": draft, "files": draft.file_names(name), "fields": fields}
    if not job.is_done(_PATIENCE):
        return render_template("working.html", progress=job.progress, **page)
    try:
        return render_template("site.html", study=job.result(), alerts=desk().take_alerts(), **page)
    except DeskError as error:
        return render_template("working.html", stopped=str(error), alerts=desk().take_alerts(), **page)


@routes.get("/progress")
def progress() -> dict[str, object]:
    job = desk().study(request.args["site"])
    return {"done": job.is_done(0.5), "progress": job.progress}


@routes.get("/download/<any(site, report, evidence):what>")
def download(what: str) -> Response:
    name = request.args["site"]
    if what == "site":
        return send_file(desk().folder.path(name), "text/plain", as_attachment=True)
    bundle, stem = desk().bundle(name), PurePath(name).stem.removesuffix(".site")
    if what == "report":
        return _attachment(_member(bundle.archive, bundle.page), f"{stem}-report.html")
    return _attachment(bundle.archive, f"{stem}-evidence.zip")


@routes.get("/report")
def report() -> Response:
    name = request.args["site"]
    return redirect(url_for(".report_file", site=name.encode().hex(), member=desk().bundle(name).page))


@routes.get("/report/<site>/<path:member>")
def report_file(site: str, member: str) -> Response:
    """The site is named in the path, so that the report's relative links work. Only our own pages are shown."""
    try:
        name = bytes.fromhex(site).decode()
    except ValueError:
        abort(404)
    bundle = desk().bundle(name)
    content = _member(bundle.archive, member)
    if member not in (bundle.page, "index.html"):
        return _attachment(content, PurePath(member).name)
    return Response(content, mimetype="text/html", headers={"Content-Security-Policy": REPORT_POLICY})


def _member(archive: bytes, name: str) -> bytes:
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return opened.read(name) if name in opened.namelist() else abort(404)


def _attachment(content: bytes, name: str) -> Response:
    return send_file(io.BytesIO(content), "application/octet-stream", as_attachment=True, download_name=name)
