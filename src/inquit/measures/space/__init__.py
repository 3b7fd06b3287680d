"""Domestic space: passages, their summaries, scenes, and the people in them."""
