"""Fitting the models of reported speech and thought."""
