"""Pure functions from a resolved book's tables to numbers."""
