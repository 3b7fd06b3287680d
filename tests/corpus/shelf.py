"""Invented stories: plain ones for the runner, and marked-up ones for findings whose right values are known."""

from dataclasses import replace

import polars as pl
from builder import build

from inquit.batch import layout
from inquit.book import Book
from inquit.core.schemas import make


def story(first="Hester", second="Giles", place="mill"):
    return (
        f"CHAPTER I\n\n{first} Vane walked down to the old {place} before anybody else had risen.\n\n"
        f'"The {place} has been shut since Monday morning, {second}," said {first}.\n\n'
        f'"Then we must find the key of the {place} before night," said {second}.\n\n'
        f"CHAPTER II\n\n{second} Orme searched the {place} from the loft to the cellar, and {first} waited.\n"
    )


def novel(her, his, talk=1, narrator=None, **metadata):
    """She speaks of him in `talk` sentences, and he of her in one. The first chapter is at home."""
    glad, sad = "love joy delight happy friend " * 15, "grief pain death fear misery " * 15
    markup = (
        f"# One\n\n[{her}] <sat:A> in the quillwort parlour with [Ruth].\n\n"
        f"{{{her}>Ruth: {f'[{his}] is late. ' * talk}My mother said {glad}{sad}.}}\n\n{{Ruth>{her}: Hush.}}\n\n"
        f"# Two\n\n[{his}] <rode:A> with [Ruth] over the moor, far from every roof that {her.lower()}s know.\n\n"
        f"{{{his}>Ruth: [{her}] is well. The money said {glad}{glad}.}}\n\n[{her}] <wept:I>."
    )
    book = build(markup, female=[her, "Ruth"], male=[his], narrator=narrator, **metadata)
    labels = book.tables["chapters"].with_columns(label=pl.Series(["domestic", "other"]))
    scores = book.tables["sentences"].with_columns(length=10, trash=-50.0, cues=0.0, states=0.0)
    tables = book.analysis.tables.replace(space=make("space", scores))
    book = Book(replace(book.analysis, tables=tables))
    for start, end, label in labels.select("start", "end", "label").iter_rows():
        book = book.label_passage(start, end, label)
    return book


def shelve(root, **books):
    for slug, book in books.items():
        book.save(layout.book_folder(root, slug), report=False)
    return root
