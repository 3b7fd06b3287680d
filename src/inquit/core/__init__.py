"""Spans, table schemas and the container that holds a book's tables."""
