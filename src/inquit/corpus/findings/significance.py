"""The corpus tables of the paper on character significance. Each is a mean over books.

`talk` is `all`, or `third-party` to leave direct address out of the discussion network.
"""

from itertools import product
from typing import TYPE_CHECKING

import polars as pl

from inquit.book.catalogue import chart, table
from inquit.book.notes import direct_address
from inquit.core.schemas import COMPONENTS
from inquit.corpus.base import ABOUT, CorpusBase
from inquit.corpus.measuring import CENTRALITIES, CONCENTRATED, INEQUALITIES, PAIRS, RANKS, SCORES, SHAPES, with_talk
from inquit.measures import bootstrap
from inquit.measures.gender import KNOWN, RANKINGS

if TYPE_CHECKING:
    import altair as alt

BY_BOOK = [
    "cooccurrence_nodes",
    "cooccurrence_degree_gini",
    "cooccurrence_centralization",
    "dialogue_nodes",
    "dialogue_degree_gini",
    "dialogue_centralization",
    "discussion_nodes",
    "discussion_in_strength_gini",
    "discussion_reciprocity",
]
TEST = {"t": pl.Float64, "p": pl.Float64}


def _shares(talk: str) -> dict[str, list[str]]:
    """The measure of discussion from each gender to each, with its label."""
    names = {}
    for source, target in product(KNOWN, KNOWN):
        name = with_talk(f"talk_{source}_{target}", talk)
        names[name] = [f"{source} to {target}"]
    return names


class SignificanceFindings(CorpusBase):
    @table("protagonist_agreement")
    def protagonist_agreement(self) -> pl.DataFrame:
        """The share of books in which two measures put the same character first (the paper's Table 4, left)."""
        names = {f"same_{first}_{second}": [first, second] for first, second in PAIRS}
        return self._means(["first", "second"], names).drop("sd")

    @table("network_correlation")
    def network_correlation(self) -> pl.DataFrame:
        """Spearman's correlation of each centrality in the co-occurrence and dialogue networks (Table 4, right)."""
        names = {f"rho_{centrality}": [centrality] for centrality in CENTRALITIES}
        return self._means(["centrality"], names)

    @table("component_correlation")
    def component_correlation(self) -> pl.DataFrame:
        """Spearman's correlation of each component with each centrality (Table 5)."""
        names = {f"rho_{component}_{rank}": [component, rank] for component, rank in product(COMPONENTS, RANKS)}
        return self._means(["component", "centrality"], names)

    @table("inequality")
    def inequality(self) -> pl.DataFrame:
        """How far each component, and PageRank, is held by one character (Table 6)."""
        names = {f"{statistic}_{score}": [score, statistic] for statistic, score in product(INEQUALITIES, CONCENTRATED)}
        return self._means(["score", "statistic"], names)

    @table("gender_prominence", direct_address)
    def gender_prominence(self, talk: str = "all") -> pl.DataFrame:
        """Each gender's over-representation in the top ten of the discussion network, with a paired test (Table 7)."""
        names = {
            with_talk(f"top_{ranking}_{gender}", talk): [ranking, gender]
            for ranking, gender in product(RANKINGS, KNOWN)
        }
        is_paired = pl.col("value").count().over("book", "ranking") == len(KNOWN)
        rows = self._values(["ranking", "gender"], names).with_columns(pl.when(is_paired).then("value"))
        books = self._books()
        tests = []
        for ranking, _ in names.values():
            female, male = (books[with_talk(f"top_{ranking}_{gender}", talk)] for gender in KNOWN)
            tests.append(bootstrap.t_test(female - male))
        return bootstrap.means(rows, ["ranking"], "gender").drop("n").hstack(pl.DataFrame(tests, TEST))

    @table("gender_discussion", direct_address)
    def gender_discussion(self, talk: str = "all") -> pl.DataFrame:
        """The share of discussion from each gender to each, and women's of men over men's of women (Table 8).

        A mean of ratios exceeds 1 even where neither direction is favoured, so their geometric mean is given too.
        """
        ratios = self._values(["measure"], {with_talk("talk_ratio", talk): ["ratio"]})
        logs = ratios.with_columns(measure=pl.lit("geometric ratio"), value=pl.col("value").replace(0, None).log())
        shares = self._means(["measure"], _shares(talk))
        plain, geometric = (bootstrap.means(rows, ["measure"]).drop("n") for rows in (ratios, logs))
        geometric = geometric.with_columns(pl.col("mean", "low", "high").exp(), sd=None)
        tests = pl.DataFrame([bootstrap.t_test(ratios["value"] - 1), bootstrap.t_test(logs["value"])], TEST)
        tested = pl.concat([plain, geometric], how="vertical_relaxed").hstack(tests)
        return pl.concat([shares, tested], how="diagonal")

    @table("network_averages", direct_address)
    def network_averages(self, talk: str = "all") -> pl.DataFrame:
        """The size and shape of the three networks (Table 15)."""
        names = {with_talk(f"{kind}_{statistic}", talk): [kind, statistic] for kind, statistic in SHAPES}
        return self._means(["network", "statistic"], names)

    @table("network_statistics", direct_address)
    def network_statistics(self, talk: str = "all") -> pl.DataFrame:
        """The size and shape of each book's networks (Table 16)."""
        return self._books().select(*ABOUT, **{name: with_talk(name, talk) for name in BY_BOOK})

    @chart("inequality")
    def inequality_chart(self) -> "alt.TopLevelMixin":
        """Each book's Gini coefficient for each component and for PageRank."""
        names = {f"gini_{score}": [SCORES[score]] for score in CONCENTRATED}
        return self._strips(names, "The one and the many", "Gini coefficient")

    @chart("network_correlation")
    def network_correlation_chart(self) -> "alt.TopLevelMixin":
        """How far each book's co-occurrence and dialogue networks rank its characters alike."""
        names = {f"rho_{centrality}": [label] for centrality, label in CENTRALITIES.items()}
        return self._strips(names, "Co-occurrence against dialogue", "Spearman’s correlation of the two centralities")

    @chart("component_correlation")
    def component_correlation_chart(self) -> "alt.TopLevelMixin":
        """A grid of the components' correlations with the centralities."""
        from inquit.charts import corpus as charts

        return charts.correlations(
            self.component_correlation().with_columns(pl.col("component", "centrality").replace(SCORES))
        )

    @chart("gender_discussion", direct_address)
    def gender_discussion_chart(self, talk: str = "all") -> "alt.TopLevelMixin":
        """Each book's share of discussion from each gender to each."""
        return self._strips(_shares(talk), "Who discusses whom", "Share of the discussion among women and men")

    def _means(self, keys: list[str], measures: dict[str, list[str]]) -> pl.DataFrame:
        """A row for each measure. `measures` gives its name, and what its row holds in the columns `keys`."""
        return bootstrap.means(self._values(keys, measures), keys).drop("n")

    def _strips(self, measures: dict[str, list[str]], title: str, axis: str) -> "alt.TopLevelMixin":
        from inquit.charts import corpus as charts

        rows = self._values(["group"], measures).join(self._books().select(ABOUT), on="book", maintain_order="left")
        return charts.strips(rows, bootstrap.means(rows, ["group"]), title, axis)
