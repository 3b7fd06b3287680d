"""The HTML of a page, and the policy that lets it run its own scripts and reach nothing outside."""

import base64
import hashlib
import json
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from inquit.errors import InquitError
from inquit.report import scripts
from inquit.report.encoding import encode
from inquit.report.panels import Request

Answer = Callable[[str, dict[str, Any]], Any]
Part = tuple[str, str, Markup]  # a resource's name, its options and its content, both as JSON


def policy(script: str, style: str, connect: str = "'none'") -> str:
    """A Content-Security-Policy with these sources. Images may only be the page's own data, such as a chart's PNG."""
    return (
        f"default-src 'none'; script-src {script}; style-src {style}; connect-src {connect}; "
        "img-src data: blob:; base-uri 'none'; form-action 'none'"
    )


def render(**values: Any) -> str:
    return _template().render(**values)


def standalone(title: str, entry: Path, parts: Iterable[Part], summary: Sequence[str] = ()) -> str:
    """One file that holds the module `entry`, and the `parts` that its views will ask for.

    The paragraphs of `summary` are all that shows where scripts do not run, as in an email's preview.
    """
    script, vega = '"use strict";\n' + scripts.link(entry), scripts.vega()
    style = scripts.styles()
    return render(
        title=title,
        policy=policy(f"{_digest(script)} {_digest(vega)}", _digest(style)),
        style=Markup(style),
        script=Markup(script),
        vega=Markup(vega),
        parts=parts,
        summary=summary,
    )


def answered(requests: Iterable[Request], answer: Answer) -> Iterator[Part]:
    """A part with the `answer` to each distinct request."""
    for name, options in dict.fromkeys((name, json.dumps(options)) for name, options in requests):
        try:
            content = answer(name, json.loads(options))
        except InquitError as error:
            content = {"refusal": str(error)}
        except Exception as error:  # a fault in one chart must not cost the user the whole report
            warnings.warn(f"The report leaves out {name}: {error!r}", RuntimeWarning, stacklevel=2)
            content = {"refusal": f"Inquit could not make this ({type(error).__name__})."}
        yield name, options, Markup(encode(content).replace("<", "\\u003c"))  # so that no text can end its element


@cache
def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


@cache
def _template() -> jinja2.Template:
    source = (scripts.STATIC / "page.html").read_text(encoding="utf-8")
    return jinja2.Template(source, autoescape=True, trim_blocks=True)
