"""Analysing many books: what is out of date, and the child processes that do it."""
