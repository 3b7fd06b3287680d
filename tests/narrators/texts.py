"""Invented books with more than one teller."""

OPENING = """CHAPTER I

I reached the ferry at dusk, and I shared my supper with the boatman. I asked his name, and it was Abel.

"Have you always kept the ferry, Abel?" I asked.

"Sit by the stove, Mr. Orme," said Abel, and he began his story thus.
"""
TALE = [
    "I was bred at the mill. I loved the river, and I hated the wheel. I carried sacks until I was twenty.",
    "One morning I walked to the weir, and there I met Hester. I wondered why she had come.",
    "{0}Will you row me over, Abel?{1} said Hester.",
    "{0}I will,{1} I said.",
    "I rowed her over. I felt proud, and I resolved to keep a boat. I sold my coat, and I bought this one.",
]
CLOSING = """CHAPTER III

So ended Abel's story. I thanked him, and I paid my fare.

"Good night, Mr. Orme," said Abel.

"Good night," I said.
"""


def with_tale(marks):
    if marks:
        tale = "\n\n".join("“" + paragraph.format("‘", "’") for paragraph in TALE) + "”"
    else:
        tale = "\n\n".join(paragraph.format("“", "”") for paragraph in TALE)
    return f"{OPENING}\nCHAPTER II\n\n{tale}\n\n{CLOSING}"


def told(book):
    return book.narrators.select("character", "level").rows()


def teller_at(book, words):
    at = book.text.index(words)
    return next((row["character"] for row in book.narrators.to_dicts() if row["start"] <= at < row["end"]), None)
