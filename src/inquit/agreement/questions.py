"""What annotators are asked. A question is an item and a field, such as `("quotation:592", "speaker")`.

An item is named by its kind and its place: `quotation:START`, `passage:START-END`, or `span:START-END` for a
sentence in which components, or reported speech and thought, are marked.
"""

Question = tuple[str, str]

QUOTATION_FIELDS = ("speaker", "addressees", "mentions", "type", "cue")
PASSAGE_FIELDS = ("label", "ended_at", "ground_truth")
PEOPLE_FIELDS = ("speaker", "addressees", "mentions")
PARTS = "parts"  # which words a quotation consists of, if it is one at all
COMPONENTS = "components"
REPORTED = "reported"
CAST: Question = ("cast", "cast")
FIELD_ORDER = ("cast", PARTS, *QUOTATION_FIELDS, *PASSAGE_FIELDS, COMPONENTS, REPORTED)


def item_of(kind: str, *offsets: int) -> str:
    place = "-".join(map(str, offsets))
    return f"{kind}:{place}"


def kind_of(item: str) -> str:
    return item.partition(":")[0]


def offsets_of(item: str) -> list[int]:
    place = item.partition(":")[2]
    return [int(offset) for offset in place.split("-") if offset]


def in_text_order(question: Question) -> tuple[list[int], str, int]:
    """A key to sort questions by."""
    item, field = question
    return offsets_of(item), item, FIELD_ORDER.index(field)
