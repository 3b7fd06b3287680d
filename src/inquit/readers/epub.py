"""EPUB 2 and 3: the pages of the spine, in its order."""

import posixpath
from collections import defaultdict
from typing import Any
from urllib.parse import unquote

from inquit.errors import InputError
from inquit.readers import html, metadata
from inquit.readers.archive import Archive
from inquit.readers.compose import Composer
from inquit.readers.draft import BODY, NOTE, Block, TextDraft
from inquit.readers.markup import Element, parse_html, words_of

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
    for page, kind in pages.items():
        composer.style = Block(0, 0, kind)
        composer.listed = not listed or "" in listed[page]
        html.write(parse_html(archive.text(page), archive.name), composer, listed.get(page, ()))
    draft = composer.draft(_metadata(package))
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
    guide = {
        _locate(path, entry.get("href")): html.KINDS.get(entry.get("type", ""))
        for entry in package.iter("{*}reference")
    }
    pages = {}
    for entry in package.iter("{*}itemref"):
        item = manifest.get(entry.get("idref"))
        if item is None:
            raise archive.damaged(f"its page '{entry.get('idref')}' is missing")
        if "nav" not in item.get("properties", "").split() and not item.get("media-type", "").startswith("image/"):
            page, _ = _locate(path, item.get("href"))
            pages[page] = guide.get((page, "")) or (NOTE if entry.get("linear") == "no" else BODY)
    return pages


def _check_unlocked(archive: Archive, pages: dict[str, str]) -> None:
    """Fonts are often encrypted in a book that is free to read, so only the pages count."""
    locked = archive.xml(ENCRYPTION).iter("{*}CipherReference") if ENCRYPTION in archive else ()
    if any(unquote(entry.get("URI", "")).lstrip("/") in pages for entry in locked):
        raise InputError(f"{archive.name} is locked with DRM.", "Use an edition without DRM.")


def _listed(archive: Archive, package: Element, path: str) -> dict[str, set[str]]:
    """For each page, the ids that the table of contents points at. An empty one stands for the page's start."""
    listed: dict[str, set[str]] = defaultdict(set)
    for item in package.iter("{*}item"):
        member, _ = _locate(path, item.get("href"))
        is_contents = "nav" in item.get("properties", "").split() or "dtbncx" in item.get("media-type", "")
        if is_contents and member in archive and not listed:
            contents = parse_html(archive.text(member), archive.name)
            for link in contents.xpath("//navpoint/content/@src | (//nav)[1]//a/@href"):  # type: ignore[union-attr]
                page, fragment = _locate(member, str(link))
                listed[page].add(fragment)
    return listed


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
