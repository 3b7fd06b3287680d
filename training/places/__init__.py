"""Fitting the models of scenes, presence and whereabouts."""
