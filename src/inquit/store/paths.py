"""Paths as stored files remember them: relative to their own folder, so that a project can be moved whole."""

import os
from pathlib import Path

from inquit.core.types import Location


def whole(path: Location) -> Path:
    """An absolute path. Links to folders are followed, so that one file has one path. A link to a file is not."""
    given = Path(path)
    if given.is_dir():
        return given.resolve()
    return given.absolute().parent.resolve() / given.name


def relative(path: Path, root: Path) -> str:
    try:
        return Path(os.path.relpath(path, root)).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()


def absolute(path: str, root: Path) -> Path:
    return Path(os.path.normpath(root / path))
