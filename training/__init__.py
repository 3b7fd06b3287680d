"""The recipes that make the models. They are not part of the package."""
