"""Reading the log's records as operations, and applying them one after another."""

from collections.abc import Sequence

import msgspec

from inquit.core.tables import Tables
from inquit.corrections.anchors import MisfitError
from inquit.corrections.operations import OPERATIONS, Operation
from inquit.corrections.state import State
from inquit.store.log import Record


def replay(predictions: Tables, records: Sequence[Record]) -> State:
    state = State(predictions)
    for record in records:
        try:
            read_operation(record).apply(state)
        except MisfitError as error:
            state.misfits[record["id"]] = str(error)
    return state


def read_operation(record: Record) -> Operation:
    """The record's operation, if the record has all of its fields, and each with a value of the right type."""
    if record["operation"] not in OPERATIONS:
        raise MisfitError("This release of Inquit does not know the operation.")
    try:
        return msgspec.convert(record, OPERATIONS[record["operation"]])
    except msgspec.ValidationError as error:
        raise MisfitError(f"Its line in the log has been changed or damaged: {error}.") from error


def changes(record: Record) -> str | None:
    """The part of a book that a record changes."""
    operation = OPERATIONS.get(record["operation"])
    return operation.part if operation else None
