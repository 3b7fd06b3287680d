"""Markdown, by way of HTML."""

import re

from markdown_it import MarkdownIt

from inquit.readers import html, metadata
from inquit.readers.draft import TextDraft

_FRONT_MATTER = re.compile(r"---\n((?:[\w-]+:.*\n(?:[ \t-].*\n)*?)+?)(?:---|\.\.\.)\n")
_FIELD = re.compile(r"^(\w+):[ \t]*[\"']?(.*?)[\"']?$", re.MULTILINE)
_NOTE = re.compile(r"^\[\^[^\]\s]{1,30}\]:(.*)", re.MULTILINE)
_NOTE_SIGN = re.compile(r"\[\^[^\]\s]{1,30}\]")


def read(text: str, name: str) -> TextDraft:
    header = _FRONT_MATTER.match(text[:10_000])
    fields = {key.lower(): value for key, value in _FIELD.findall(header[1])} if header else {}
    text = _NOTE_SIGN.sub("", _NOTE.sub(r'\n<p class="footnote">\1</p>\n', text[header.end() if header else 0 :]))
    # In a novel, a leading number or dash is a heading or speech, and an indented line is verse.
    draft = html.read(MarkdownIt("commonmark").disable(["list", "code"]).render(text), name)
    year = fields.get("year") or fields.get("date")
    draft.metadata = metadata.known(title=fields.get("title"), author=fields.get("author"), year=year)
    return draft
