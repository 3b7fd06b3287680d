"""Marked-up files whose paragraphs are only the lines of a printed page, as when they were made from a PDF."""

import re
from collections import Counter
from dataclasses import replace

from inquit.readers import ocr, plain
from inquit.readers.draft import BODY, Block, TextDraft
from inquit.readers.structure.headings import is_title, parse_heading


def reflowed(draft: TextDraft) -> TextDraft:
    """The draft with its lines joined into paragraphs, if it needs that."""
    lines = [draft.words(block) for block in draft.blocks]
    if not plain.is_wrapped([line for line, block in zip(lines, draft.blocks, strict=True) if block.kind == BODY]):
        return draft
    repeats = Counter(_without_numbers(line) for line in lines if is_title(line))
    usual_gap = Counter(block.gap for block in draft.blocks).most_common(1)[0][0]
    marked: dict[str, Block] = {}
    rows = []
    for line, block in zip(lines, draft.blocks, strict=True):
        is_marked = block.kind != BODY or block.level > 0
        if is_marked:
            marked[line] = block
        stands_alone = is_marked or repeats[_without_numbers(line)] > 2 or (is_title(line) and parse_heading(line))
        if stands_alone or block.gap > usual_gap or block.listed:
            rows.append("")
        rows.append(line)
        if stands_alone:
            rows.append("")
    joined = ocr.read(re.sub(r"\n{3,}", "\n\n", "\n".join(rows)).strip())
    blocks = [
        replace(marked.get(joined.words(block), block), start=block.start, end=block.end) for block in joined.blocks
    ]
    return TextDraft(joined.text, blocks, draft.metadata)


def _without_numbers(line: str) -> str:
    """What the running heads and the page numbers of a book have in common."""
    return re.sub(r"\d+", "", line).strip()
