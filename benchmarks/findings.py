"""Our findings beside the papers': `python benchmarks/findings.py CORPUS [--write docs/methods/findings.md]`.

CORPUS is British novels, analysed with a sheet of their authors and genders. If the sheet has a column `in_table13`,
that picks the significance paper's novels. The tables are printed as Markdown, or with `--write` they replace what
stands between the page's two `<!-- findings -->` comments.
"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import polars as pl

import inquit
from inquit.core.schemas import COMPONENTS
from inquit.corpus.corpus import Corpus
from inquit.corpus.measuring import CONCENTRATED, INEQUALITIES, RANKS

MARK = "<!-- findings -->"
Lines = Iterator[str]

# The papers' figures, in the order of the rows of our tables.
AGREEMENT = (0.890, 0.781, 0.849, 0.781, 0.781, 0.753)
CORRELATION = (0.77, 0.79, 0.75, 0.62)
COMPONENT_CORRELATION = {
    "N": (0.89, 0.83, 0.77, 0.77),
    "C": (0.66, 0.61, 0.88, 0.82),
    "I": (0.69, 0.64, 0.77, 0.75),
    "A": (0.72, 0.66, 0.76, 0.74),
    "DC": (0.70, 0.71, 0.66, 0.70),
    "DN": (0.63, 0.58, 0.68, 0.66),
}
INEQUALITY = {
    "N": (0.77, 0.23, 1.87),
    "C": (0.74, 0.27, 1.89),
    "I": (0.79, 0.31, 2.39),
    "A": (0.80, 0.29, 2.26),
    "DC": (0.70, 0.21, 1.65),
    "DN": (0.69, 0.29, 2.39),
    "PRco": (0.66, 0.17, 1.63),
    "PRdi": (0.58, 0.20, 1.63),
}
PROMINENCE = {
    "in_strength": (1.11, 0.97, ".013"),
    "out_strength": (1.22, 0.89, "< .001"),
    "pagerank": (1.06, 0.99, ".172"),
}
DISCUSSION = ("16.2%", "25.1%", "22.5%", "36.2%", "1.26, p = .003", "not given")
NETWORKS = {
    "cooccurrence": (391, 1699, 0.04, 0.61, 0.43, 0.64, -0.29, 2.53),
    "dialogue": (66, 157, 0.10, 0.47, 0.46, 0.47, -0.31, 2.64),
    "discussion": (190, 393, 0.02, 0.76, 0.72, 0.25),
}
PASSAGES = {"domestic": (411_718, 516_180), "ambiguous": (1_035_524, 1_383_360), "other": (1_062_109, 1_582_823)}
DOMESTIC_RATIOS = (1.53, 1.19)


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Lines:
    yield f"### {title}\n"
    for cells in (header, ["---"] * len(header), *rows):
        yield "| " + " | ".join(map(str, cells)) + " |"
    yield ""


def ours(row: dict[str, Any], form: str = ".2f", value: str = "mean", ends: Sequence[str] = ("low", "high")) -> str:
    if row[value] is None:
        return "none"
    interval = "" if row[ends[0]] is None else f" ({row[ends[0]]:{form}} to {row[ends[1]]:{form}})"
    return f"{row[value]:{form}}{interval}"


def p_value(p: float | None) -> str:
    return "none" if p is None else "< .001" if p < 0.001 else f"{p:.3f}".lstrip("0")


def one(frame: pl.DataFrame, **keys: str) -> dict[str, Any]:
    return frame.filter(**keys).row(0, named=True)


def described(corpus: Corpus) -> str:
    books = corpus.books
    sizes = f"{books.height} novels by {books['author'].drop_nulls().n_unique()} named authors"
    return f"{sizes} ({books['words'].sum():,} words, {books['first_person'].sum()} in the first person)"


def headline(whole: Corpus, listed: Corpus) -> Lines:
    gini = listed.inequality().filter(pl.col("score").is_in(COMPONENTS), statistic="gini")["mean"]
    rows = [
        (
            "Same protagonist by co-occurrence and dialogue PageRank",
            "75.3%",
            ours(one(listed.protagonist_agreement(), first="PRco"), ".1%"),
        ),
        (
            "Correlation of PageRank in the two networks",
            "0.77",
            ours(one(listed.network_correlation(), centrality="pagerank")),
        ),
        ("Gini coefficients of the six components", "0.69 to 0.80", f"{gini.min():.2f} to {gini.max():.2f}"),
        (
            "Women's discussion of men over men's of women",
            "1.26",
            ours(one(listed.gender_discussion(), measure="ratio")),
        ),
        (
            "Domestic passages, with dialogue over without",
            "1.53",
            ours(one(whole.domestic_ratios(), outcome="domestic"), value="ratio"),
        ),
    ]
    yield from table("The five headline figures", ("Finding", "Paper", "Inquit"), rows)


def ranks(corpus: Corpus) -> Lines:
    agreement = zip(corpus.protagonist_agreement().to_dicts(), AGREEMENT, strict=True)
    correlation = zip(corpus.network_correlation().to_dicts(), CORRELATION, strict=True)
    rows = [
        (f"Same leader: {row['first']} and {row['second']}", f"{paper:.1%}", ours(row, ".1%"))
        for row, paper in agreement
    ]
    rows += [(f"Correlation: {row['centrality']}", paper, ours(row)) for row, paper in correlation]
    yield from table("Table 4: agreement between measures", ("Measure", "Paper", "Inquit"), rows)
    found = corpus.component_correlation()
    grid = (
        [
            name,
            *(
                f"{paper:.2f} / {one(found, component=name, centrality=rank)['mean']:.2f}"
                for rank, paper in zip(RANKS, papers, strict=True)
            ),
        ]
        for name, papers in COMPONENT_CORRELATION.items()
    )
    yield from table("Table 5: components against centrality (paper / Inquit)", ("Component", *RANKS), grid)
    spread = corpus.inequality()
    grid = (
        [
            name,
            *(
                f"{paper:.2f} / {one(spread, score=name, statistic=of)['mean']:.2f}"
                for of, paper in zip(INEQUALITIES, INEQUALITY[name], strict=True)
            ),
        ]
        for name in CONCENTRATED
    )
    yield from table("Table 6: concentration (paper / Inquit)", ("Score", *INEQUALITIES.values()), grid)


def gender(corpus: Corpus) -> Lines:
    found, rows = corpus.gender_prominence(), []
    for ranking, (female, male, p) in PROMINENCE.items():
        women, men = (one(found, ranking=ranking, gender=who) for who in ("female", "male"))
        rows.append(
            (ranking, f"{female:.2f} / {ours(women)}", f"{male:.2f} / {ours(men)}", f"{p} / {p_value(women['p'])}")
        )
    yield from table(
        "Table 7: the top ten of the discussion network (paper / Inquit)", ("Ranking", "Women", "Men", "p"), rows
    )
    talk = [
        (row["measure"], paper, ours(row, ".1%") if " to " in row["measure"] else f"{ours(row)}, p {p_value(row['p'])}")
        for row, paper in zip(corpus.gender_discussion().to_dicts(), DISCUSSION, strict=True)
    ]
    yield from table("Table 8: who discusses whom", ("Discussion", "Paper", "Inquit"), talk)


def networks(corpus: Corpus) -> Lines:
    cells: dict[str, dict[str, str]] = {}
    for kind, papers in NETWORKS.items():
        for row, paper in zip(corpus.network_averages().filter(network=kind).to_dicts(), papers, strict=True):
            form = ",.0f" if isinstance(paper, int) else ".2f"
            cells.setdefault(row["statistic"], {})[kind] = f"{paper:{form}} / {row['mean']:{form}}"
    rows = ([name.replace("_", " "), *(each.get(kind, "") for kind in NETWORKS)] for name, each in cells.items())
    yield from table("Table 15: the networks (paper / Inquit)", ("Mean", *NETWORKS), rows)


def space(corpus: Corpus) -> Lines:
    counts, everywhere = corpus.domestic_dialogue(), sum(total for _, total in PASSAGES.values())
    rows = []
    for setting, (spoken, total) in PASSAGES.items():
        row = one(counts, setting=setting)
        rows.append(
            (f"Passages that are {setting}", f"{total / everywhere:.1%}", f"{row['total'] / counts['total'].sum():.1%}")
        )
        rows.append(
            ("and of those, with dialogue", f"{spoken / total:.1%}", ours(row | {"low": None}, ".1%", "dialogue_share"))
        )
    for row, paper in zip(corpus.domestic_ratios().to_dicts(), DOMESTIC_RATIOS, strict=True):
        rows.append(
            (
                f"Ratio: {row['outcome']}, among {row['among']} over {row['against']}",
                f"{paper}",
                ours(row, value="ratio"),
            )
        )
    yield from table("Domestic space and dialogue", ("Measure", "Paper", "Inquit"), rows)
    novels = corpus.domestic_novels().drop_nulls("rank")
    ends = [
        [f"{title} ({share:.0%})" for title, share in end["title", "domestic_share"].rows()]
        for end in (novels.head(5), novels.tail(5).reverse())
    ]
    yield from table("The most and the least domestic novels", ("Most", "Least"), zip(*ends, strict=True))


def voices(corpus: Corpus) -> Lines:
    found = corpus.gender_themes().filter(gender="female")
    ends = ("difference_low", "difference_high")
    rows = (
        [
            theme,
            *(
                ours(row, "+.2f", "difference", ends)
                for who in ("female", "male")
                for row in found.filter(theme=theme, author_gender=who).to_dicts()
            ),
        ]
        for theme in found["theme"].unique(maintain_order=True)
    )
    header = ("Uses in 1,000 words", "Under female authors", "Under male authors")
    yield from table("Themes: women's speech less men's", header, rows)
    strays = corpus.gender_divergence().filter(pl.col("measure").is_in(["mean", "variability"]), author_gender="female")
    gaps = (
        (f"{row['gender']} characters, {row['measure']} of valence", ours(row, "+.2f", "difference", ends))
        for row in strays.to_dicts()
    )
    yield from table(
        "Distance from the gender's mean: female authors less male", ("Characters", "Standard deviations"), gaps
    )


def findings(whole: Corpus) -> Lines:
    listed = whole.where(in_table13="yes") if "in_table13" in whole.books.columns else whole
    if listed is whole:
        yield f"The figures are of {described(whole)}.\n"
    else:
        yield f"The significance figures are of {described(listed)}.\nThe others are of {described(whole)}.\n"
    yield from headline(whole, listed)
    for part, corpus in ((ranks, listed), (gender, listed), (networks, listed), (space, whole), (voices, whole)):
        yield from part(corpus)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--write", type=Path, metavar="PAGE")
    given = parser.parse_args()
    tables = "\n".join(findings(inquit.load(given.corpus).pinned()))
    if given.write is None:
        print(tables)
        return
    before, _, after = given.write.read_text(encoding="utf-8").split(MARK)
    given.write.write_text(f"{before}{MARK}\n\n{tables}\n{MARK}{after}", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
