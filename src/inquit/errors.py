"""Errors that a user can act on: each gives the cause and the remedy in one line."""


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
