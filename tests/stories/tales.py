"""Invented books of titled parts."""

from inquit.pipeline import stories
from inquit.pipeline.stage import Context
from inquit.readers import read_string

CASTS = [
    ("Ormsby", "Tarrant", "Quill"),
    ("Pennick", "Rudge", "Lisle"),
    ("Garrow", "Fenwick", "Soames"),
    ("Hallam", "Crewe", "Voss"),
    ("Ibbot", "Narraway", "Dunch"),
    ("Yelland", "Moxon", "Thrale"),
]
TITLES = ["THE WEIR", "A LOST KEY", "HARVEST HOME", "THE LAST TRAIN", "FROST", "AN OLD DEBT"]


def scene(*people, times=6):
    pairs = list(zip(people, [*people[1:], people[0]], strict=True))
    lines = [
        f'That evening Mr. {one} walked down the lane with Mr. {other}.\n\n"It will rain," said Mr. {one}.'
        for one, other in pairs
    ]
    return "\n\n".join(lines * times)


def titled(parts, titles=TITLES):
    return "\n\n\n".join(f"{title}\n\n{part}" for title, part in zip(titles, parts, strict=False))


def as_markdown(parts, titles=TITLES):
    return titled(parts, [f"## {title}" for title in titles])


def found(tables):
    return stories.STAGE.run(tables, Context())["stories"]


def titles_in(text):
    return found(read_string(text).tables)["title"].to_list()
