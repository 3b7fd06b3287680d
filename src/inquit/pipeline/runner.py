"""The stages in order, and running those that are out of date."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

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
from inquit.pipeline.stage import Context, Stage, WarmUp, share_of
from inquit.pipeline.warm_up import get_ready, meanwhile
from inquit.runtime import bundle, engine
from inquit.store.folder import Analysis, digest

CastCorrector = Callable[[Tables], Mapping[str, pl.DataFrame]]
StoryCorrector = Callable[[Tables], pl.DataFrame]

STAGES: tuple[Stage, ...] = (
    stories.STAGE,
    sentences.STAGE,
    quoted.STAGE,
    tagging.STAGE,
    tales.STAGE,
    cast.STAGE,
    narrators.STAGE,
    speakers.STAGE,
    unattributed.STAGE,
    overlay.STAGE,
    predicates.STAGE,
    reported.STAGE,
    space.STAGE,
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
    If the tagger runs, and on more than one core, the `warm_ups` are done beside it.
    """
    stages = [stage for stage in STAGES if stage.is_needed(given)]
    text = digest(given.text.encode())
    sources = {name: _contents(given[name]) for name in given}
    stored, working, fingerprints = given, given, {}
    done, total = 0.0, sum(stage.cost for stage in stages)
    for stage in stages:
        inputs = [sources[name] for name in stage.needs if name in sources]
        fingerprint = _fingerprint(_identity(stage), text, *inputs)
        made: Mapping[str, Source]
        if previous and previous.stages.get(stage.name) == fingerprint:
            made = _reused(stage, stages, previous.tables, working, context)
        else:
            report = share_of(partial(progress, stage.label), done / total, stage.cost / total)
            report(0)
            with meanwhile(_beside(stage, stages, warm_ups) if context.threads > 1 else ()):
                made = stage.run(working.only(*stage.needs), replace(context, progress=report))
        made = {name: made[name] for name in stage.makes if stage.completes or name not in given}
        stored, working = stored.replace(**made), working.replace(**made)
        sources |= dict.fromkeys(made, fingerprint)
        if stage.name == stories.STAGE.name:
            working = working.replace(stories=correct_stories(working))
            working = working.replace(chapters=chapters_with_stories(working))
            sources |= {name: _contents(working[name]) for name in ("stories", "chapters")}
            if not working["stories"].equals(stored["stories"]):
                stored = stored.replace(**{USED + "stories": working["stories"]})
        if stage.name == narrators.STAGE.name and "quotations" not in given and (corrected := correct_cast(working)):
            stored = stored.replace(**{USED + name: table for name, table in corrected.items()})
            working = working.replace(**corrected)
            sources |= {name: _contents(table) for name, table in corrected.items()}
        fingerprints[stage.name], done = fingerprint, done + stage.cost
    return stored, fingerprints


def _beside(stage: Stage, stages: list[Stage], warm_ups: Sequence[WarmUp]) -> list[WarmUp]:
    """What to get ready while this stage runs."""
    if stage.name != tagging.STAGE.name:
        return []
    later = stages[stages.index(stage) + 1 :]
    return [*(partial(get_ready, each) for each in later), recipe, *warm_ups]


def _reused(stage: Stage, stages: list[Stage], stored: Tables, working: Tables, context: Context) -> dict[str, Source]:
    """The tables of a stage that is up to date.

    A table that a later stage makes anew is stored only as that stage left it. Should anything ask for the earlier
    form, this stage runs after all.
    """
    remade = {name for later in stages[stages.index(stage) + 1 :] for name in later.makes}
    run_again = cache(lambda: stage.run(working.only(*stage.needs), context))

    def made_again(name: str) -> pl.DataFrame:
        return run_again()[name]

    return {name: partial(made_again, name) if name in remade else stored[name] for name in stage.makes}


def _identity(stage: Stage) -> str:
    return _fingerprint(stage.name, str(stage.version), *map(_model_hash, stage.models))


@cache
def _model_hash(name: str) -> str:
    return digest(bundle.path(name).read_bytes())


def _contents(table: pl.DataFrame) -> str:
    return digest(table.write_json().encode())


def _fingerprint(*parts: str) -> str:
    return digest("\n".join(parts).encode())
