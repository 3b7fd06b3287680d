"""The views of a book that the report and the workbench share, and the one-file report itself."""
