"""The scripts and styles of a page, each joined into one text.

A page opened from a file cannot import modules, so `link` wraps each module in a function. A module may
use `import { a, b } from "./x.js";` and `export` before `function`, `class` or `const`, and no other form.
"""

import re
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from inquit.errors import StoreError
from inquit.store.files import user_cache, write_file

STATIC = Path(__file__).parent / "static"
IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)


@cache
def link(entry: Path) -> str:
    """One script that runs the module `entry`, after all that it imports."""
    numbers: dict[Path, int] = {}
    wrapped: list[str] = []

    def add(path: Path) -> int:
        if path not in numbers:
            source = path.read_text(encoding="utf-8")
            source = IMPORT.sub(lambda m: f"const {m[1]} = module{add((path.parent / m[2]).resolve())};", source)
            names = ", ".join(name for _, name in EXPORT.findall(source))
            body = EXPORT.sub(r"\1", source)
            numbers[path] = len(numbers)
            wrapped.append(
                f"// {path.name}\nconst module{numbers[path]} = (() => {{\n{body}return {{{names}}};\n}})();"
            )
        return numbers[path]

    add(entry.resolve())
    return "\n".join(wrapped)


@cache
def styles(*folders: Path) -> str:
    """The shared style sheets, then those of `folders`."""
    sheets = [path for folder in (STATIC, *folders) for path in sorted(folder.glob("*.css"))]
    return "\n".join(path.read_text(encoding="utf-8") for path in sheets)


@cache
def vega() -> str:
    """Vega, Vega-Lite and Vega-Embed. Bundling them takes seconds, so the result is kept on disk."""
    kept = user_cache() / f"vega-{version('vl-convert-python')}.js"
    with suppress(OSError, UnicodeError):
        return kept.read_text(encoding="utf-8")
    import vl_convert

    bundle = vl_convert.javascript_bundle()  # type: ignore[call-arg]
    with suppress(StoreError):
        write_file(kept, bundle)
    return bundle
