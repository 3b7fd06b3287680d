"""Many books: running, summarising and comparing them."""
