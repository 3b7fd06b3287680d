"""How central each character is in a network."""

import networkx as nx
import numpy as np
import polars as pl
from scipy.sparse import csr_array

from inquit.measures import paths
from inquit.measures.paths import Matrix

DAMPING = 0.85
PAGERANK_STEPS = 220  # each leaves DAMPING of the error, so this many leave less than a float can hold


def centrality(graph: nx.Graph, all_pairs: bool = True) -> pl.DataFrame:
    """A row for each node, highest PageRank first. The `in_` and `out_` columns are null if undirected.

    Without `all_pairs`, the columns whose cost grows faster than the graph does are left out.
    """
    weights = paths.sparse_weights(graph)
    mutual = paths.both_ways(graph)
    directed = {
        "in_degree": (weights > 0).sum(0),
        "out_degree": (weights > 0).sum(1),
        "in_strength": weights.sum(0),
        "out_strength": weights.sum(1),
    }
    counts = {"degree": (mutual > 0).sum(1), "strength": mutual.sum(1)} | directed
    genders = [gender for _, gender in graph.nodes(data="gender", default="unknown")]
    frame = pl.DataFrame(
        {
            "character": pl.Series(list(graph), dtype=pl.String),
            "gender": pl.Series(genders, dtype=pl.String),
            **{name: values.astype(np.int32) for name, values in counts.items()},
            **(_over_all_pairs(weights.toarray(), mutual.toarray()) if all_pairs else {}),
            "pagerank": pagerank(weights),
        }
    )
    if not graph.is_directed():
        frame = frame.with_columns(pl.lit(None, pl.Int32).alias(name) for name in directed)
    return frame.fill_nan(None).sort("pagerank", descending=True, maintain_order=True)


def _over_all_pairs(weights: Matrix, mutual: Matrix) -> dict[str, Matrix]:
    lengths = paths.lengths_of(weights)
    distance = paths.distances(lengths)
    return {
        "betweenness": paths.betweenness(lengths, distance),
        "closeness": paths.closeness(distance),
        "eigenvector": eigenvector(mutual),
    }


def eigenvector(weights: Matrix) -> Matrix:
    """The leading eigenvector of symmetric weights, of length 1; not a number if there is no edge.

    In a disconnected graph it is 0 outside the strongest component. Equally strong components share it.
    """
    if not weights.any():
        return np.full(len(weights), np.nan)
    values, vectors = np.linalg.eigh(weights)
    leading = vectors[:, np.isclose(values, values[-1], rtol=1e-9, atol=0)]
    vector = np.abs(leading @ leading.sum(0))
    return (vector / np.linalg.norm(vector)).round(12)


def pagerank(weights: csr_array) -> Matrix:
    """From a node with no way out, the walk goes to any node."""
    inward = weights.T.tocsr()
    share_per_weight = DAMPING * paths.lengths_of(weights.sum(1))
    visits = np.ones(weights.shape[0])
    for _ in range(PAGERANK_STEPS):
        visits = 1 + inward @ (visits * share_per_weight)
    return (visits / visits.sum()).round(12)
