"""Fitting the domestic-space classifiers. `python -m training.space --help` runs every step."""
