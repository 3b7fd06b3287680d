"""Short guidelines for annotators, in Markdown."""

from importlib.resources import files

from inquit.errors import UsageError

TASKS = ("quotations", "passages", "components")


def guidelines(task: str) -> str:
    if task not in TASKS:
        raise UsageError(f"There are no guidelines for {task!r}.", f"Choose from: {', '.join(TASKS)}.")
    return files(__name__).joinpath(f"{task}.md").read_text(encoding="utf-8")
