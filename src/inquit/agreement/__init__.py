"""Annotation by several people: their layers, their samples, how far they agree, and their consensus."""
