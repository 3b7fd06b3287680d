"""Every kind of correction, a class each. `base` says how to add one."""

# Importing a module defines its operations, and registers their requests.
from inquit.corrections.operations import (  # noqa: F401
    cast,
    chapters,
    evidence,
    names,
    narrators,
    notes,
    passages,
    places,
    quotations,
    relations,
    reported,
    scenes,
    sections,
    stories,
    traits,
)
from inquit.corrections.operations.base import REQUESTS, Operation, Request

# Each class by its name in the log.
OPERATIONS = {str(each.__struct_config__.tag): each for each in Operation.__subclasses__()}

__all__ = ["OPERATIONS", "REQUESTS", "Operation", "Request"]
