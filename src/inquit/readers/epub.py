"""EPUB 2 and 3: the pages of the spine, in its order."""

import posixpath
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any
from urllib.parse import unquote

from inquit.errors import InputError
from inquit.readers import html, metadata
from inquit.readers.archive import Archive
from inquit.readers.compose import Composer
from inquit.readers.draft import BACK, BODY, CHAPTER, CONTENTS, DIVISION, NOTE, PROLOGUE, Block, TextDraft
from inquit.readers.markup import Element, parse_html, words_of
from inquit.readers.plain import ends_sentence
from inquit.readers.structure.headings import NUMERAL
from inquit.readers.structure.items import Item, read_item

CONTAINER, ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
FIRST_EBOOK = 1971  # A later date is taken for the file's own, unless it says otherwise.


def read(archive: Archive) -> TextDraft:
    rootfile = archive.xml(CONTAINER).find(".//{*}rootfile")
    if rootfile is None:
        raise archive.damaged("it does not say where its book is")
    path = rootfile.get("full-path", "")
    package = archive.xml(path)
    pages = _spine(archive, package, path)
    _check_unlocked(archive, pages)
    archive.check_size(pages)
    listed, composer = _listed(archive, package, path), Composer()
    read_sheet = cache(archive.text)
    starts = []
    for page, kind in pages.items():
        root = parse_html(archive.text(page), archive.name)
        entries = listed.get(page, {})
        composer.new_block()
        composer.style = Block(0, 0, kind)
        composer.upcoming["new_page"] = True
        if not listed or "" in entries:
            composer.upcoming |= {"listed": True, "label": entries.get("", "")}
        starts.append(composer.length)
        html.write(root, composer, entries, [read_sheet(sheet) for sheet in _sheets(archive, page, root)])
    draft = composer.draft(_metadata(package))
    _follow_guide(draft, dict(zip(pages, starts, strict=True)), _guide(package, path))
    if len(draft.text) < 20 * len(pages) and len(pages) > 10:
        raise InputError(f"{archive.name} has pictures of pages but no text.", "Run it through OCR software first.")
    return draft


def _locate(base: str, href: str | None) -> tuple[str, str]:
    """The member and the fragment that a link in the member `base` points at."""
    target, _, fragment = (href or "").partition("#")
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(target))), unquote(fragment)


def _spine(archive: Archive, package: Element, path: str) -> dict[str, str]:
    """Each page, with the kind of its text."""
    manifest = {item.get("id"): item for item in package.iter("{*}item")}
    pages = {}
    for entry in package.iter("{*}itemref"):
        item = manifest.get(entry.get("idref"))
        if item is None:
            raise archive.damaged(f"its page '{entry.get('idref')}' is missing")
        if "nav" not in item.get("properties", "").split() and not item.get("media-type", "").startswith("image/"):
            page, _ = _locate(path, item.get("href"))
            pages[page] = NOTE if entry.get("linear") == "no" else BODY
    return pages


def _sheets(archive: Archive, page: str, root: Element) -> Iterator[str]:
    """The style sheets that a page links to."""
    for link in root.iter("link"):
        member, _ = _locate(page, link.get("href"))
        if link.get("rel", "").lower() == "stylesheet" and member in archive:
            yield member


def _guide(package: Element, path: str) -> dict[str, str]:
    """The pages that EPUB 2's guide names as something other than story, with their kinds."""
    guide = {}
    for entry in package.iter("{*}reference"):
        page, fragment = _locate(path, entry.get("href"))
        if not fragment and (kind := html.KINDS.get(entry.get("type", ""))):
            guide[page] = kind
    return guide


def _follow_guide(draft: TextDraft, starts: dict[str, int], guide: dict[str, str]) -> None:
    """Label what the guide names. It names whole pages, but a page may hold chapters as well."""
    offsets = [block.start for block in draft.blocks]
    for page, (start, end) in zip(starts, pairwise([*starts.values(), len(draft.text)]), strict=True):
        if page in guide:
            blocks = draft.blocks[bisect_left(offsets, start) : bisect_left(offsets, end)]
            items = [read_item(draft.words(block), block) for block in blocks if block.kind == BODY]
            for item in _outside_chapters(items, guide[page]):
                item.block.kind = guide[page]


def _outside_chapters(items: list[Item], kind: str) -> list[Item]:
    """What comes before a page's first chapter, or for back matter, from its own heading on."""
    if kind in (BACK, NOTE):
        return items[next((at for at, item in enumerate(items) if item.role in (BACK, NOTE)), 0) :]
    for at, item in enumerate(items):
        is_chapter = item.role in (CHAPTER, PROLOGUE, DIVISION, NUMERAL) or (kind == CONTENTS and item.block.level > 0)
        below = items[at + 1 : at + 3]
        has_story = any(other.is_prose and ends_sentence(other.words) for other in below)
        is_last_entry = any(other.role == item.role != "" for other in below[:1])
        if item.block.opens or (is_chapter and item.role != CONTENTS and has_story and not is_last_entry):
            return items[:at]
    return items


def _check_unlocked(archive: Archive, pages: dict[str, str]) -> None:
    """Fonts are often encrypted in a book that is free to read, so only the pages count."""
    locked = archive.xml(ENCRYPTION).iter("{*}CipherReference") if ENCRYPTION in archive else ()
    if any(unquote(entry.get("URI", "")).lstrip("/") in pages for entry in locked):
        raise InputError(f"{archive.name} is locked with DRM.", "Use an edition without DRM.")


def _listed(archive: Archive, package: Element, path: str) -> dict[str, dict[str, str]]:
    """For each page, the ids that the table of contents points at, with their labels. "" stands for the page's top."""
    listed: dict[str, dict[str, str]] = defaultdict(dict)
    for item in package.iter("{*}item"):
        member, _ = _locate(path, item.get("href"))
        is_contents = "nav" in item.get("properties", "").split() or "dtbncx" in item.get("media-type", "")
        if is_contents and member in archive and not listed:
            for target, label in _entries(parse_html(archive.text(member), archive.name)):
                page, fragment = _locate(member, target)
                listed[page][fragment] = label
    return listed


def _entries(contents: Element) -> Iterator[tuple[str, str]]:
    """The target and the label of each entry, in EPUB 2's NCX or EPUB 3's navigation page."""
    for point in contents.iter("navpoint"):
        for content in point.iterfind("content[@src]"):
            yield content.get("src", ""), words_of(point.find("navlabel"))
    lists = sorted(contents.iter("nav"), key=lambda nav: "toc" not in nav.get("epub:type", ""))
    for link in lists[0].iterfind(".//a[@href]") if lists else ():
        yield link.get("href", ""), words_of(link)


def _metadata(package: Element) -> dict[str, Any]:
    found = metadata.known(
        title=words_of(package.find(".//{*}title")),
        author=metadata.natural_order(words_of(package.find(".//{*}creator"))),
    )
    for date in package.iter("{*}date"):
        year = metadata.known(year=date.text)
        if year and (year["year"] < FIRST_EBOOK or "original-publication" in date.values()):
            return found | year
    return found
