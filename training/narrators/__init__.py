"""Fitting the weights of the narrators stage."""
