"""The views of a corpus: the three papers' findings, and any measure against any column."""
