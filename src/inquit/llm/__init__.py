"""Talking to an OpenAI-compatible endpoint."""
