"""Training the linker, and exporting it."""
