"""Inquit beside BookNLP."""
