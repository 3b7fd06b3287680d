"""Fitting the model-estimated emotion lexicon: `python -m training.lexicon DATA`."""
