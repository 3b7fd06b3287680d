"""Store lemminflect's forms for the words in `inquit.english`: `python -m training.inflections`."""

import json
import pkgutil
from importlib import import_module

from inquit import english
from inquit.english import inflection


def current() -> str:
    """What the store should hold, with a word on each line."""
    for module in pkgutil.iter_modules(english.__path__):
        import_module(f"inquit.english.{module.name}")
    lines = [f"{json.dumps(key)}: {json.dumps(inflection.look_up(*key.split()))}" for key in sorted(inflection.in_use)]
    return "{\n" + ",\n".join(lines) + "\n}\n"


if __name__ == "__main__":
    inflection.STORE.write_text(current(), encoding="utf-8")
