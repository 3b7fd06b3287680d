"""Training the tagger, and exporting it."""
