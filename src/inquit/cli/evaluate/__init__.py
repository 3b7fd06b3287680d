"""`inquit evaluate`: one file for each gold set."""

import pkgutil

from inquit.cli.main import Commands

command = Commands(
    __name__,
    [module.name for module in pkgutil.iter_modules(__path__)],
    name="evaluate",
    help="Score Inquit against a public gold set.",
)
