"""The report and the workbench."""
