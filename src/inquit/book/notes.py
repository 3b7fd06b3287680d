"""What a reader must know of a table or a chart that its columns and marks do not say.

Each function takes the book and all the options, and gives a sentence or nothing.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from inquit.measures import voices

if TYPE_CHECKING:
    from inquit.book import Book

WITH_ADDRESS = "Discussion includes direct address, as in “you know”."


def direct_address(subject: object, options: Mapping[str, Any]) -> str:
    is_discussion = options.get("kind") in (None, "discussion")
    return WITH_ADDRESS if is_discussion and options.get("talk", "all") == "all" else ""


def doubtful_speech(book: "Book", options: Mapping[str, Any]) -> str:
    return book.tables.derived(voices.left_out)
