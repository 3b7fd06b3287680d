"""A book's and a corpus's tables and charts as the command line offers them: a list, and options for each."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import click

from inquit.cli.types import ChapterList

Offered = Mapping[str, Callable[..., Any]]
STORY_OPTION = click.Option(["--story"])
TABLE_OPTIONS = (STORY_OPTION, click.Option(["--chapters"], type=ChapterList()), click.Option(["--limit"], type=int))


def catalogue(offered: Offered) -> str:
    formatter = click.HelpFormatter(max_width=110)
    rows = []
    for name, method in sorted(offered.items()):
        summary = (inspect.getdoc(method) or "").split("\n\n")[0]
        flags = [f"[{_flag(parameter.name)}]" for parameter in _parameters(method)]
        rows.append((name, " ".join([summary, *flags])))
    formatter.write_dl(rows)
    return formatter.getvalue().rstrip()


def chosen(
    offered: Offered, typed: str, words: Sequence[str], common: Sequence[click.Option] = ()
) -> tuple[str, dict[str, Any]]:
    """The name that was typed, and the `--name value` words read by the types that its method declares.

    The options in `common` are taken whether it declares them or not.
    """
    name = typed.lower().replace("-", "_")
    if name not in offered:
        return name, {}
    options: list[click.Parameter] = [_option(parameter) for parameter in _parameters(offered[name])]
    own = {option.name for option in options}
    options += [option for option in common if option.name not in own]
    path = f"{click.get_current_context().command_path} OUT {name}"
    values = click.Command(name, params=options, add_help_option=False).make_context(path, [*words]).params
    return name, {key: value for key, value in values.items() if value is not None}


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _parameters(method: Callable[..., Any]) -> list[inspect.Parameter]:
    """The arguments that can be typed: not the book itself, and not a frame."""
    given = list(inspect.signature(method).parameters.values())[1:]
    return [parameter for parameter in given if "DataFrame" not in str(parameter.annotation)]


def _option(parameter: inspect.Parameter) -> click.Option:
    flag, declared = _flag(parameter.name), str(parameter.annotation)
    if "bool" in declared:
        return click.Option([f"{flag}/--no-{flag[2:]}"], default=None)
    kind: Any = str
    if parameter.name in ("chapters", "against"):
        kind = ChapterList()
    elif "str" not in declared:
        kind = float if "float" in declared else int if "int" in declared else str
    return click.Option([flag], type=kind)
