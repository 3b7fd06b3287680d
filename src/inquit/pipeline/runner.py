"""The stages in order, and running those that are out of date."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import cache, partial
from importlib import import_module

import polars as pl

from inquit.core.schemas import USED
from inquit.core.stories import chapters_with_stories
from inquit.core.tables import Source, Tables
from inquit.core.types import Progress, no_progress
from inquit.pipeline import (
    cast,
    narrators,
    overlay,
    places,
    predicates,
    quoted,
    reported,
    sentences,
    space,
    speakers,
    stories,
    tagging,
    tales,
    unattributed,
)
from inquit.pipeline.second_thread import SecondThread
from inquit.pipeline.stage import Context, Stage, WarmUp, share_of
from inquit.runtime import bundle, engine
from inquit.store.folder import DIGEST_LENGTH, Analysis, digest

CastCorrector = Callable[[Tables], Mapping[str, pl.DataFrame]]
StoryCorrector = Callable[[Tables], pl.DataFrame]

LONG_TEXT = 500_000  # characters; for more, stages that ran side by side would need over 500 MB

STAGES: tuple[Stage, ...] = (
    stories.STAGE,
    sentences.STAGE,
    quoted.STAGE,
    tagging.STAGE,
    space.STAGE,
    tales.STAGE,
    cast.STAGE,
    narrators.STAGE,
    speakers.STAGE,
    unattributed.STAGE,
    overlay.STAGE,
    predicates.STAGE,
    reported.STAGE,
    places.STAGE,
)


def recipe() -> str:
    """A fingerprint of every stage and model: it changes when the same input could give another result."""
    return _fingerprint(*map(_identity, STAGES))


def runtime_versions(fingerprints: Mapping[str, str], previous: Analysis | None) -> list[str]:
    """The versions of ONNX Runtime behind a run's results, which vary with it. Reused results keep their own."""
    earlier = previous.stages if previous else {}
    with_models = [stage.name for stage in STAGES if stage.models and stage.name in fingerprints]
    reused = [earlier.get(name) == fingerprints[name] for name in with_models]
    versions = list(previous.settings.get("onnxruntime", ())) if previous and any(reused) else []
    if not all(reused):
        versions.append(engine.onnxruntime().__version__)
    return list(dict.fromkeys(versions))


def run(
    given: Tables,
    context: Context,
    progress: Progress = no_progress,
    previous: Analysis | None = None,
    correct_cast: CastCorrector = lambda tables: {},
    correct_stories: StoryCorrector = lambda tables: tables["stories"],
    warm_ups: Sequence[WarmUp] = (),
) -> tuple[Tables, dict[str, str]]:
    """The given tables with those that the stages make, and each stage's fingerprint.

    A table that is given wins over a stage's. A stage whose fingerprint matches `previous` is not run again.
    The speakers see the cast and narrators as `correct_cast` leaves them, which is stored as `used_names` and so on.
    In the same way, every stage sees the stories as `correct_stories` leaves them.
    On more than one core, the `warm_ups` are done beside any stage that `fills_cores`. A long text spares memory
    instead: it does one thing at a time.
    """
    stages = [stage for stage in STAGES if stage.is_needed(given)]
    text = digest(given.text.encode())
    sources = {name: _contents(given[name]) for name in given}
    stored, working, fingerprints = given, given, {}
    is_long = len(given.text) > LONG_TEXT
    with SecondThread() if context.threads > 1 and not is_long else nullcontext() as second_thread:
        if second_thread and previous is None:  # the first stages leave a core idle
            second_thread.warm_up([partial(tagging.load, context.device), recipe])
        for stage in stages:
            inputs = [sources[name] for name in stage.needs if name in sources]
            fingerprint = _fingerprint(_identity(stage), text, *inputs)
            made: Mapping[str, Source]
            if previous and previous.stages.get(stage.name) == fingerprint:
                made = _reused(stage, stages, previous.tables, working, context)
            else:
                own_context = replace(context, progress=_progress_of(stage, stages, progress))
                made = _made(stage, stages, working.only(*stage.needs), own_context, second_thread, warm_ups)
            made = {name: made[name] for name in stage.makes if stage.completes or name not in given}
            stored, working = stored.replace(**made), working.replace(**made)
            sources |= dict.fromkeys(made, fingerprint)
            fingerprints[stage.name] = fingerprint
            if not context.keeps_networks:
                _unload_networks(stage, stages)
            if is_long:
                engine.release_memory()

            corrected: Mapping[str, pl.DataFrame] = {}
            if stage.name == stories.STAGE.name:
                corrected = _with_chapters(working, correct_stories(working))
                if not corrected["stories"].equals(stored["stories"]):
                    stored = stored.replace(**{USED + "stories": corrected["stories"]})
            if stage.name == narrators.STAGE.name and "quotations" not in given:
                corrected = correct_cast(working)
                stored = stored.replace(**{USED + name: table for name, table in corrected.items()})
            working = working.replace(**corrected)
            sources |= {name: _contents(table) for name, table in corrected.items()}
    return stored, fingerprints


def _made(
    stage: Stage,
    stages: list[Stage],
    inputs: Tables,
    context: Context,
    second_thread: SecondThread | None,
    warm_ups: Sequence[WarmUp],
) -> Mapping[str, Source]:
    """The tables of a stage that has to run."""
    context.progress(0)
    if second_thread and stage.runs_aside:
        return second_thread.start(stage, inputs, replace(context, progress=lambda share: None))
    if second_thread and stage.fills_cores:
        imports = [partial(import_module, name) for later in _after(stage, stages) for name in later.libraries]
        with second_thread.warming_up([*imports, *warm_ups]):
            made = stage.run(inputs, context)
        second_thread.warm_up(later.load for later in _after(stage, stages))  # now that a core is idle
        return made
    return stage.run(inputs, context)


def _unload_networks(stage: Stage, stages: list[Stage]) -> None:
    wanted = {name for later in _after(stage, stages) for name in later.models}
    if finished := {name for name in stage.models if name.endswith(".onnx")} - wanted:
        engine.unload(finished)


def _progress_of(stage: Stage, stages: list[Stage], progress: Progress) -> Callable[[float], None]:
    total = sum(each.cost for each in stages)
    before = sum(each.cost for each in stages[: stages.index(stage)])
    return share_of(partial(progress, stage.label), before / total, stage.cost / total)


def _after(stage: Stage, stages: list[Stage]) -> list[Stage]:
    return stages[stages.index(stage) + 1 :]


def _with_chapters(tables: Tables, told: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """These `stories`, and the `chapters` as they divide them."""
    return {"stories": told, "chapters": chapters_with_stories(tables.replace(stories=told))}


def _reused(stage: Stage, stages: list[Stage], stored: Tables, working: Tables, context: Context) -> dict[str, Source]:
    """The tables of a stage that is up to date.

    A table that a later stage makes anew is stored only as that stage left it. Should anything ask for the earlier
    form, this stage runs after all.
    """
    remade = {name for later in _after(stage, stages) for name in later.makes}
    run_again = cache(lambda: stage.run(working.only(*stage.needs), context))

    def made_again(name: str) -> pl.DataFrame:
        return run_again()[name]

    return {name: partial(made_again, name) if name in remade else stored[name] for name in stage.makes}


def _identity(stage: Stage) -> str:
    return _fingerprint(stage.name, str(stage.version), *map(_model_hash, stage.models))


@cache
def _model_hash(name: str) -> str:
    with bundle.path(name).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:DIGEST_LENGTH]


def _contents(table: pl.DataFrame) -> str:
    return digest(table.write_json().encode())


def _fingerprint(*parts: str) -> str:
    return digest("\n".join(parts).encode())
