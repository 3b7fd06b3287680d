"""Labelling casts, and fitting the models that decide who is who."""
