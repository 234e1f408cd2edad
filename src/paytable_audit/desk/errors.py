"""What the reviewer sees when a request cannot be met."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from paytable_audit.desk.draft import DeskError
from paytable_audit.desk.pages import show
from paytable_audit.desk.state import desk
from paytable_audit.model import limits
from paytable_audit.model.place import UnreadableError, UsageError

routes = Blueprint("errors", __name__)
_REASONS = {
    404: "The desk has no such page.",
    413: f"That is too much at once. A file, or pasted text, may be at most {limits.FILE_BYTES // 10**6} MB.",
    500: "The desk met an internal error. Please report it, with what its terminal shows.",
}


@routes.app_errorhandler(DeskError)
@routes.app_errorhandler(UnreadableError)
@routes.app_errorhandler(UsageError)
@routes.app_errorhandler(OSError)
def refuse(error: Exception) -> ResponseReturnValue:
    """Back to the page that the reviewer came from, with the reason."""
    reason = f"Nothing was saved: {error}." if request.method == "POST" else f"That cannot be shown: {error}."
    if request.endpoint == "pages.home":
        return render_template("error.html", reason=reason), 500
    desk().alerts.append(reason)
    return show(None if request.endpoint == "pages.site" else request.args.get("site"))


@routes.app_errorhandler(HTTPException)
def explain(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    return render_template("error.html", reason=_REASONS.get(status, "This address is incomplete.")), status
