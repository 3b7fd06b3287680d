"""The notice on a book's `report.html` that says that it is out of date.

Writing a report takes seconds, and a correction does not wait for that. It puts this notice on the old report first.
"""

import base64
import hashlib
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from inquit.errors import StoreError
from inquit.store.files import write_file
from inquit.store.folder import MANIFEST, REPORT
from inquit.store.log import log_files

STYLE = (
    b"body{padding-bottom:6rem}"
    b"#out-of-date{position:fixed;inset:auto 0 0;z-index:1000;margin:0;max-width:none;padding:1rem;"
    b"background:#8f2f1d;color:#fff;font:1rem/1.4 sans-serif;text-align:center}"
)
NOTICE = (
    b'<p id="out-of-date" role="alert"><b>This report is out of date:</b> the book has changed since it was written. '
    b"Reload this page in a minute. If this notice stays, run <code>inquit correct BOOK report</code>, "
    b"with the book's folder in place of BOOK.</p>"
)


def with_notice(page: bytes) -> bytes:
    """The page with the notice. Its policy allows only the styles that it lists, so the notice's style is added."""
    allowed = b"&#39;sha256-%b&#39;" % base64.b64encode(hashlib.sha256(STYLE).digest())
    page = page.replace(b"style-src ", b"style-src %b " % allowed, 1)
    page = page.replace(b"</head>", b"<style>%b</style></head>" % STYLE, 1)
    return page.replace(b"<body>", b"<body>" + NOTICE, 1)


def is_out_of_date(folder: Path) -> bool:
    """Whether the book has a report that bears the notice."""
    path = folder / REPORT
    return path.is_file() and NOTICE in path.read_bytes()


def mark_out_of_date(folder: Path) -> None:
    """Put the notice on the book's report, if it has one. A report that cannot be written never stops a correction."""
    path = folder / REPORT
    try:
        if path.is_file() and not is_out_of_date(folder):
            write_file(path, with_notice(path.read_bytes()))
    except (OSError, StoreError) as error:
        warnings.warn(f"{path} is out of date, and does not say so. {error}", RuntimeWarning, stacklevel=2)


@contextmanager
def marking_if_changed(folder: Path) -> Iterator[None]:
    """Put the notice on the report if the block changes the stored analysis or the logs."""

    def contents() -> list[bytes]:
        return [path.read_bytes() for path in (folder / MANIFEST, *log_files(folder)) if path.is_file()]

    before = contents()
    try:
        yield
    finally:
        if contents() != before:
            mark_out_of_date(folder)
