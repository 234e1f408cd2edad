"""Serve a folder's desk on loopback."""

import logging
import os
import secrets
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, chdir, closing
from pathlib import Path

from flask import Flask
from waitress.server import create_server

from paytable_audit.desk import errors, pages, steps
from paytable_audit.desk.folder import Folder
from paytable_audit.desk.guard import LOOPBACK, guarded, with_headers
from paytable_audit.desk.jobs import Jobs
from paytable_audit.desk.state import Desk
from paytable_audit.model import limits
from paytable_audit.model.place import UsageError
from paytable_audit.reports.files import cannot_write

_REQUEST_BYTES = 10 * limits.FILE_BYTES  # several files may come at once, and each is held to its own limit


def serve(root: Path, port: int, seconds: float, ready: Callable[[str], object]) -> None:
    """Takes over the process, and runs until it is interrupted. `ready` is given the address."""
    folder, secret = Folder(root), secrets.token_urlsafe(24)
    with ExitStack() as stack:
        try:
            folder.root.mkdir(parents=True, exist_ok=True)
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix=".desk-", dir=folder.root)))
        except OSError as error:
            raise cannot_write(root, error) from None
        stack.enter_context(chdir(folder.root))  # files are named, and the policy found, as by `check` run there
        _confine(scratch)
        front, back = (stack.enter_context(closing(Jobs(scratch, seconds))) for _ in range(2))
        app = guarded(_app(Desk(folder, front, back)), secret)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        try:
            server = create_server(app, host=LOOPBACK, port=port, threads=8, max_request_body_size=_REQUEST_BYTES)
        except OSError as error:
            raise UsageError(f"port {port} cannot be used ({error.strerror}); choose another with --port") from None
        ready(f"http://{LOOPBACK}:{server.effective_port}/{secret}/")  # type: ignore[union-attr]
        server.run()


def _confine(scratch: Path) -> None:
    """For this process and its workers."""
    tempfile.tempdir = os.environ["TMPDIR"] = str(scratch)  # libraries spool uploads and workbooks there
    os.environ["PYTHONSAFEPATH"] = "1"  # or a starting worker would import a source called `signal.py`


def _app(desk: Desk) -> Flask:
    app = Flask(__package__)
    app.config.update(DESK=desk, MAX_FORM_MEMORY_SIZE=limits.FILE_BYTES)
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    for module in (pages, steps, errors):
        app.register_blueprint(module.routes)
    app.after_request(with_headers)
    return app
