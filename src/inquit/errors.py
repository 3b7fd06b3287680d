"""Errors that a user can act on: each gives the cause and the remedy in one line."""

from collections.abc import Iterator
from contextlib import contextmanager


class InquitError(Exception):
    """The base of every error that Inquit raises on purpose."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(cause, remedy)
        self.cause, self.remedy = cause, remedy

    def __str__(self) -> str:
        return " ".join(f"{self.cause} {self.remedy}".splitlines()).strip()


class InputError(InquitError):
    """A file that the user gave cannot be read."""


class StoreError(InquitError):
    """A stored book is missing, damaged or cannot be written."""


class UsageError(InquitError, ValueError):
    """An argument names something that does not exist, or has a value that makes no sense."""


class MissingExtraError(InquitError, ImportError):
    """A feature needs an optional part of the package."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(feature, extra)
        self.cause = f"{feature} needs the '{extra}' extra."
        self.remedy = f'In Inquit\'s folder, run: python -m pip install ".[{extra}]"'


@contextmanager
def explaining_imports() -> Iterator[None]:
    """Give the remedy when Windows cannot load a compiled package such as ONNX Runtime."""
    try:
        yield
    except ImportError as error:
        if "DLL load failed" not in str(error):
            raise
        raise InquitError(
            f"Windows could not load {error.name or 'a library'}, which needs the Visual C++ runtime.",
            "Install the latest Visual C++ Redistributable from Microsoft's site, and try again.",
        ) from error
