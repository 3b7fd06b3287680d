"""The stages in order, and running those that are out of date."""

from collections.abc import Callable

from inquit.annotate.stage import Stage

Progress = Callable[[str, float], None]

STAGES: tuple[Stage, ...] = ()
