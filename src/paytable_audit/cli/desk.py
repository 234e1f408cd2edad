"""paytable-audit desk"""

from pathlib import Path

import click

from paytable_audit.cli.common import say
from paytable_audit.cli.running import TIME_LIMIT


@click.command()
@click.argument("folder", default=".", type=click.Path(file_okay=False, path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: any that is free]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option(
    "--time-limit",
    type=click.FloatRange(min=0, max=10**6, min_open=True),
    default=TIME_LIMIT,
    metavar="SECONDS",
    help=f"For each reading of a site.  [default: {TIME_LIMIT:g}]",
)
def desk(folder: Path, port: int, no_browser: bool, time_limit: float) -> None:
    """See what was read, and settle what was not, in a browser.

    Sources and site files are kept in FOLDER, which is the working directory unless you name another.
    """
    import signal
    import threading
    import webbrowser

    from paytable_audit.desk.server import serve

    def ready(address: str) -> None:
        click.echo(address)
        say("The desk is open at this address, on this computer only. Press Ctrl-C to close it.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, signal.default_int_handler)  # closing the terminal cleans up as Ctrl-C does
    serve(folder, port, time_limit, ready)
