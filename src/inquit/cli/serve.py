"""`inquit serve`: the workbench in the browser."""

import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

import click

from inquit.cli.output import note
from inquit.errors import StoreError


@click.command()
@click.argument("out", required=False, type=click.Path(path_type=Path))
@click.option("--port", type=click.IntRange(0, 65535), help="The port to listen on.  [default: 8765, or any free one]")
@click.option("--no-open", is_flag=True, help="Print the address, and do not open a browser.")
def command(out: Path | None, port: int | None, no_open: bool) -> None:
    """Read, correct and annotate books in the browser.

    OUT is a book, a corpus or any folder of books. Without it, the library is the folder Inquit in your home
    folder, and you add a book by dropping its file on the page.
    """
    from inquit.web.server import Workbench

    if out and not out.exists():
        raise StoreError(f"{out} does not exist.", "Give the folder that `inquit analyze` wrote, or none at all.")
    root = out or Path.home() / "Inquit"
    workbench = Workbench(root, port)
    note(f"Serving {root}. Press Ctrl+C to stop. This address lets you make changes:")
    click.echo(workbench.address)
    if not no_open:
        threading.Thread(target=webbrowser.open, args=[workbench.address], daemon=True).start()
    with suppress(KeyboardInterrupt):
        workbench.run()
