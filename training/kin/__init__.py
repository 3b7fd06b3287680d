"""Fitting the weights of the clues to kinship."""
