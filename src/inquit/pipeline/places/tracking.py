"""Which named place the story is in at each scene.

A novel seldom says again which house it is in. So each mention is carried forward and back until another outweighs
it, and lent to the scenes that have the same company. A second round does the same with the first round's answers.
"""

import math
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from inquit.core.schemas import PLACE_KINDS
from inquit.core.spans import containing
from inquit.core.stories import story_at
from inquit.english import places as english
from inquit.pipeline.places.clues import Clues
from inquit.pipeline.places.linear import squashed

Grid = NDArray[np.float32]  # [scenes, places], unless it says otherwise

ROUNDS = ("named_place", "named_place_again")
MOST_PLACES, MOST_PEOPLE = 120, 80  # of a book, which bounds the time
MOST_SCENES = 1_500  # that are tracked together, which bounds the memory
CANDIDATES = 8  # places for each scene
REACHES = {"near": 3_000, "mid": 15_000, "far": 80_000}  # characters at which another scene counts half
AREAS = ("town", "region")  # these hold other places, and so are not their rivals
FADING = 600  # characters from the end of its scene at which a mention counts half for the next
HOLDERS = pl.Schema(
    {"scene": pl.Int64, "key": pl.String, "kind": pl.String, "place_mention": pl.Int32, "chance": pl.Float64}
)
SCENE = pl.col("scene")


def holders(clues: Clues, scenes: pl.DataFrame, company: pl.DataFrame) -> pl.DataFrame:
    """Each `scene` with the named places that may hold it: their `key`, `kind`, a `place_mention` and the `chance`.

    `scenes` has its settings, and `company` is as `company.with_chances` gives it.
    """
    found = [pl.DataFrame(schema=HOLDERS)]
    size = math.ceil(scenes.height / math.ceil(scenes.height / MOST_SCENES))
    for first in range(0, scenes.height, size):
        there = company.with_columns(SCENE - first).filter(SCENE.is_between(0, size - 1))
        tracker = Tracker(clues, scenes.slice(first, size), there)
        if tracker.places.height:
            rows, columns = tracker.candidates
            chosen = tracker.places[columns].with_columns(scene=rows + first, chance=tracker.chances())
            found.append(chosen.select(list(HOLDERS)).cast(HOLDERS))
    return pl.concat(found).with_columns(named=True)


class Tracker:
    """The features of a run of scenes and the named `places` that it mentions, of which there must be one."""

    def __init__(self, clues: Clues, scenes: pl.DataFrame, company: pl.DataFrame) -> None:
        self._clues, self.scenes = clues, scenes
        found = clues.places.with_columns(scene=containing(scenes, clues.places["start"])).filter(pl.col("scene") >= 0)
        named = found.filter("named")
        places = named.group_by("key", maintain_order=True).agg(
            pl.col("kind", "word").first(),
            place_mention=pl.col("start").first(),
            weight=(pl.col("here") + pl.col("next")).sum(),
            mentions=pl.len(),
            usually_here=pl.col("here").sum() / (pl.len() + 2),
            usually_spoken=pl.col("quoted").mean(),
            homes=pl.col("home_of").count(),
        )
        self.places = places.sort("weight", descending=True, maintain_order=True).head(MOST_PLACES)
        numbers = self.places.select("key").with_row_index("column")
        self._mentions = named.join(numbers, on="key", maintain_order="left")
        people = company.group_by("character", maintain_order=True).agg(pl.col("chance").sum())
        people = people.sort("chance", descending=True, maintain_order=True).head(MOST_PEOPLE)
        self._people = people.select("character").with_row_index("person")
        self._company = company.join(self._people, on="character", maintain_order="left")
        self._is_area = self.places["kind"].is_in(AREAS).to_numpy()

    def chances(self) -> NDArray:
        """For each of the `candidates`, the chance that the place holds the scene."""
        first, second = (self._clues.models[name] for name in ROUNDS)
        return second.chances(self.second_features(first.chances(self.first_features)))

    def second_features(self, earlier: NDArray) -> pl.DataFrame:
        """A row for each of the `candidates`, given the chances of the first round."""
        spread = np.zeros((self.scenes.height, self.places.height), np.float32)
        spread[self.candidates] = earlier
        return self.first_features.hstack(self._rows(self._from_round(spread)))

    @cached_property
    def candidates(self) -> tuple[NDArray, NDArray]:
        """The scene and the place of each."""
        grids = self._from_mentions
        promise = sum(grids[f"{name}_share"] for name in ("near", "mid", "far", "alike", "forward")) + grids["best"]
        columns = np.argsort(-promise, axis=1, kind="stable")[:, :CANDIDATES]
        return np.arange(self.scenes.height).repeat(columns.shape[1]), columns.ravel()

    def _rows(self, grids: dict[str, Grid]) -> pl.DataFrame:
        return squashed(pl.DataFrame({name: grid[self.candidates] for name, grid in grids.items()}))

    @cached_property
    def first_features(self) -> pl.DataFrame:
        """A row for each of the `candidates`."""
        rows, columns = self.candidates
        of_place = self.places.select(
            "mentions",
            "usually_here",
            "usually_spoken",
            "homes",
            weight_share=pl.col("weight") / (pl.col("weight").sum() + 1),
            listed=pl.col("word").is_in(list(english.KIND_OF_NOUN)),
            **{f"is_{kind}": pl.col("kind") == kind for kind in PLACE_KINDS},
        )
        of_scene = self.scenes.select("domestic", "summary", "link", length=pl.col("end") - pl.col("start"))
        facts = of_place[columns].hstack(of_scene[rows])
        facts = facts.with_columns(
            house_at_home=pl.col("is_dwelling") * pl.col("domestic"),
            abroad=(pl.col("is_outdoors") | pl.col("is_building") | pl.col("is_vehicle")) * pl.col("domestic"),
        )
        return self._rows(self._from_mentions).hstack(squashed(facts))

    def _gathered(self, weight: pl.Expr, how: np.ufunc = np.add) -> Grid:
        """The weights of each scene's mentions of each place, added up or otherwise joined."""
        found = np.zeros((self.scenes.height, self.places.height), np.float32)
        mentions = self._mentions
        how.at(found, (mentions["scene"], mentions["column"]), mentions.select(weight).to_series().to_numpy())
        return found

    @cached_property
    def _from_mentions(self) -> dict[str, Grid]:
        here, quoted = pl.col("here"), pl.col("quoted")
        edges = self.scenes[self._mentions["scene"]]
        late = 1 / (1 + (edges["end"] - pl.col("start")) / FADING)
        early = 1 / (1 + (pl.col("start") - edges["start"]) / FADING)
        best, heading, leaving = (self._gathered(pl.col(name), np.maximum) for name in ("here", "next", "last"))
        told, spoken = self._gathered(here * ~quoted), self._gathered(quoted)
        absent = self._gathered((1 - here - pl.col("next") - pl.col("last")).clip(0) ** 2)
        arrived, left = _moved(self._gathered(pl.col("next") * late, np.maximum), 1), _moved(leaving, -1)
        anchors = np.maximum.reduce([best, _moved(heading, 1), left])
        staying = self._gathered(here**2) + _moved(heading, 1) ** 2 + left**2
        found = {
            "best": best,
            "told": told,
            "spoken": spoken,
            "absent": absent,
            "early": self._gathered(here * early, np.maximum),
            "heading": heading,
            "leaving": leaving,
            "arrived": arrived,
            "left": left,
        }
        shared = self._carried(anchors**1.5, leaving) | self._lent(staying)
        for name, kernel in self._kernels.items():
            found[f"{name}_absent"], found[f"{name}_spoken"] = kernel @ absent, kernel @ spoken
            shared[name] = kernel @ staying
            seen: Grid = shared[name] + found[f"{name}_absent"] + np.float32(0.5)
            found[f"{name}_staying"] = np.divide(shared[name], seen)
        shared["residents"] = self._present @ self._residents
        return found | shared | {f"{name}_share": self._share(grid) for name, grid in shared.items()}

    def _from_round(self, earlier: Grid) -> dict[str, Grid]:
        found = {
            "first": earlier,
            "first_last": _moved(earlier, 1),
            "first_next": _moved(earlier, -1),
            **{f"first_{name}": _averaged(kernel, earlier) for name, kernel in self._kernels.items()},
            **{f"first_{name}": grid for name, grid in self._lent(earlier**2).items()},
        }
        shares = {f"{name}_share": self._share(grid) for name, grid in found.items()}
        return found | shares | {"first_rival": self._rival(earlier), "first_odds": np.log(earlier + 1e-3)}

    def _share(self, grid: Grid) -> Grid:
        """Each place's part of the sum of those that it competes with."""
        areas, others = (grid[:, chosen].sum(axis=1, keepdims=True) for chosen in (self._is_area, ~self._is_area))
        return grid / (np.where(self._is_area, areas + others / 3, others + areas / 3) + 0.05)

    def _rival(self, grid: Grid) -> Grid:
        """For each place, the highest of the others. An area and a place that may be in it count half."""
        found = []
        for chosen in (self._is_area, ~self._is_area):
            weighed = np.pad(grid * np.where(chosen, 1, 0.5), ((0, 0), (0, 2)))
            second, first = np.sort(weighed, axis=1)[:, -2:].T[:, :, None]
            found.append(np.where(grid >= first, second, first))
        return np.where(self._is_area, *found).astype(np.float32)

    def _carried(self, anchors: Grid, leaving: Grid) -> dict[str, Grid]:
        """How much is left of the signs before each scene, and of those after it, once rivals have worn them down."""
        lasts = (1 - anchors) * (1 - self._rival(anchors))
        link = self.scenes["link"].to_numpy()[:, None]
        forward = _running(anchors, lasts * (1 - leaving) * (0.9 + 0.1 * link))
        backward = _running(anchors[::-1], (lasts * (0.9 + 0.1 * _moved(link, -1)))[::-1])[::-1]
        return {"forward": forward, "backward": backward, "between": np.sqrt(forward * backward)}

    def _lent(self, signs: Grid) -> dict[str, Grid]:
        """What each scene's people bring to it from the signs in all their other scenes."""
        present = self._present
        totals, own = present.T @ signs, (present**2).sum(axis=1, keepdims=True)
        seen = totals.sum(axis=1, keepdims=True) + 1
        haunts = totals / seen
        usual = (signs.sum(axis=0) + 0.01) / (signs.sum() + 1)
        weights = present / (present.sum(axis=1, keepdims=True) + 0.1)
        settled = haunts**3
        return {
            "haunt": weights @ haunts,
            "settled": present @ settled,
            "liking": np.exp((present @ np.log((totals + usual) / seen / usual)).clip(-20, 20) / (1 + own) ** 0.5 / 2),
        }

    @cached_property
    def _present(self) -> Grid:
        """[scenes, people]: the chance that each is there."""
        found = np.zeros((self.scenes.height, self._people.height), np.float32)
        found[self._company["scene"], self._company["person"]] = self._company["chance"]
        return found**2

    @cached_property
    def _residents(self) -> Grid:
        """[people, places]: the share of what is said of each person's home that gives them this one."""
        homes = self._mentions.join(self._people, left_on="home_of", right_on="character")
        found = np.zeros((self._people.height, self.places.height), np.float32)
        np.add.at(found, (homes["person"], homes["column"]), 1)
        return found / (found.sum(axis=1, keepdims=True) + 0.5)

    @cached_property
    def _kernels(self) -> dict[str, Grid]:
        """[scenes, scenes]: how much each other scene of the story counts, by several measures of nearness."""
        scenes = self.scenes

        def gaps(values: pl.Series) -> Grid:
            column = values.to_numpy().astype(np.float32)
            return np.abs(column[:, None] - column)

        others = gaps(story_at(self._clues.reading.tables, scenes["start"]).fill_null(0)) == 0
        np.fill_diagonal(others, False)
        apart = gaps((scenes["start"] + scenes["end"]) / 2)
        found = {name: others / (1 + (apart / reach) ** 2) for name, reach in REACHES.items()}
        unit = self._present / np.sqrt((self._present**2).sum(axis=1, keepdims=True) + 0.05)
        alike = (unit @ unit.T) ** 3 * (1 - gaps(scenes["domestic"])) * others
        return found | {
            "chained": others * np.exp(-gaps((0.2 + 0.8 * scenes["link"]).log().cum_sum()) / 2),
            "alike": alike,
            "alike_mid": alike * found["mid"],
            "alike_far": alike * found["far"],
        }


def _moved(grid: Grid, step: int) -> Grid:
    """Each scene has the values of the one before it, or with a step of -1, after it."""
    found = np.roll(grid, step, axis=0)
    found[0 if step > 0 else -1] = 0
    return found


def _running(added: Grid, kept: Grid) -> Grid:
    """Each row is `kept` of the last, and what is `added`."""
    found = added.copy()
    for row in range(1, len(found)):
        found[row] += kept[row] * found[row - 1]
    return found


def _averaged(kernel: Grid, grid: Grid) -> Grid:
    return kernel @ grid / (kernel.sum(axis=1, keepdims=True) + 0.1)
