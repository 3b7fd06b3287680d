"""Markdown, by way of HTML."""

import re
from itertools import takewhile

from markdown_it import MarkdownIt

from inquit.readers import html, metadata, plain
from inquit.readers.draft import TextDraft

WIDEST_GAP = 6  # blank lines that are counted

_FRONT_MATTER = re.compile(r"---\n((?:[\w-]+:.*\n(?:[ \t-].*\n)*?)+?)(?:---|\.\.\.)\n")
_FIELD = re.compile(r"^(\w+):[ \t]*[\"']?(.*?)[\"']?$", re.MULTILINE)
_NOTE = re.compile(r"^\[\^[^\]\s]{1,30}\]:(.*)", re.MULTILINE)
_NOTE_SIGN = re.compile(r"\[\^[^\]\s]{1,30}\]")


def read(text: str, name: str) -> TextDraft:
    fields = {}
    if header := _FRONT_MATTER.match(text[:10_000]):
        fields = {key.lower(): value for key, value in _FIELD.findall(header[1])}
        text = text[header.end() :]
    text = _NOTE.sub(r'\n<p class="footnote">\1</p>\n', text)
    draft = html.read(_as_html(_NOTE_SIGN.sub("", text)), name)
    year = fields.get("year") or fields.get("date")
    draft.metadata = metadata.known(title=fields.get("title"), author=fields.get("author"), year=year)
    return draft


def _as_html(text: str) -> str:
    """Two things are kept that Markdown throws away: wide gaps, and single line breaks that end paragraphs."""
    parser = MarkdownIt("commonmark", {"breaks": plain.has_a_paragraph_a_line(text)})
    # In a novel, a leading number or dash is a heading or speech, and an indented line is verse.
    tokens = parser.disable(["list", "code"]).parse(text.replace("\0", ""))
    lines = text.split("\n")
    after_verse = False
    for token in tokens:
        if token.type == "paragraph_open" and token.map:
            first = token.map[0]
            is_verse = lines[first].startswith(("  ", "\t")) or token.level > 0
            above = reversed(lines[max(first - WIDEST_GAP, 0) : first])
            blank = len(list(takewhile(lambda line: not line.strip(), above)))
            if blank > 1 and not (is_verse or after_verse):
                token.attrSet("style", f"margin-top: {blank - 1}em")
            after_verse = is_verse
    return str(parser.renderer.render(tokens, parser.options, {}))
