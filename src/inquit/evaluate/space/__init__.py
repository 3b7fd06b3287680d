"""Scores for the domestic-space classifiers, on the data of Guhr et al. (2025)."""
