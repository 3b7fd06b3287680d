"""Fitting the guess of whether a book is a collection."""
