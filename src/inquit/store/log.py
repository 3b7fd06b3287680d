"""The append-only logs of a book: `corrections/<author>.jsonl` and `annotations/<annotator>.jsonl`.

A record is one line of JSON, and is acknowledged only once it is on the disk. A writer that dies can leave
part of a line at the end of a file: readers pass over it, and the next writer cuts it off.
"""

import hashlib
import json
import os
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from inquit.errors import StoreError
from inquit.store.files import locked, writing
from inquit.store.names import WINDOWS_DEVICES, ascii_only, hyphenated

Record = dict[str, Any]

CORRECTIONS, ANNOTATIONS = "corrections", "annotations"
REQUIRED = ("id", "time", "by", "operation", "summary")
RECORD_START = b'{"id": "'
LEADING_ID = re.compile(rb'\{"id": "([0-9a-f]+)"')


def read(folder: Path, known: Iterable[Record] = ()) -> tuple[Record, ...]:
    """Every record in the folder's logs, in the order in which they apply. Those `known` are not parsed again."""
    parsed = {record["id"].encode(): record for record in known}
    return in_order(record for path in log_files(folder) for record in read_file(path, parsed))


def log_files(folder: Path) -> list[Path]:
    return sorted(path for part in (CORRECTIONS, ANNOTATIONS) for path in (folder / part).glob("[!.]*.jsonl"))


def read_file(path: Path, parsed: Mapping[bytes, Record] | None = None) -> list[Record]:
    try:
        lines = _whole(path.read_bytes()).split(b"\n")
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}.", "Check the name and your access to it.") from error
    records = []
    for number, line in enumerate(lines, 1):
        if not line.removeprefix(b"\xef\xbb\xbf").strip():
            continue
        leading = LEADING_ID.match(line)
        known = parsed.get(leading[1]) if parsed and leading else None
        record = known or _parse(line)
        if not record:
            cause = f"Line {number} of {path} is not a correction."
            raise StoreError(cause, "Mend or delete that line, and save the file as UTF-8.")
        records.append(record)
    return records


def in_order(records: Iterable[Record]) -> tuple[Record, ...]:
    """Each record once, oldest first, whichever files they came from."""
    unique = {record["id"]: record for record in records}
    return tuple(sorted(unique.values(), key=lambda record: (record["time"], record["id"])))


def append(folder: Path, records: Sequence[Record]) -> None:
    """Add the records that the folder does not have yet."""
    if records:
        extend(folder, lambda stored: records, records)


def extend(
    folder: Path, change: Callable[[tuple[Record, ...]], Sequence[Record]], known: Iterable[Record] = ()
) -> tuple[Record, ...]:
    """With other writers shut out, add what `change` makes of the stored log. Returns the whole new log."""
    with locked(folder):
        stored = read(folder, known)
        present = {record["id"] for record in stored}
        added = in_order(record for record in change(stored) if record["id"] not in present)
        files: dict[Path, list[Record]] = {}
        for record in added:
            files.setdefault(folder / _file_of(record), []).append(record)
        for path, lines in files.items():
            _append_to(path, encode(lines))
    return in_order((*stored, *added))


def _file_of(record: Record) -> Path:
    if "layer" in record:
        return Path(ANNOTATIONS, file_name(record["layer"]))
    return Path(CORRECTIONS, file_name(record["by"]))


def encode(records: Iterable[Record]) -> bytes:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def file_name(person: str) -> str:
    """A name that every file system takes, and that two people never share."""
    folded = unicodedata.normalize("NFC", person).casefold()
    slug = hyphenated(ascii_only(folded))[:40]
    if slug != folded or WINDOWS_DEVICES.fullmatch(slug):
        slug += "_" + hashlib.sha256(folded.encode()).hexdigest()[:8]
    return f"{slug}.jsonl"


def _parse(line: bytes) -> Record | None:
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        record = json.loads(line)
        texts = [*(record[key] for key in REQUIRED), record.get("layer", "-"), record.get("undoes", "-")]
        if rb"\u" in line:
            encode([record])  # half of a surrogate pair could never be written again
        if all(text and isinstance(text, str) for text in texts) and datetime.fromisoformat(record["time"]).tzinfo:
            return record
    return None


def _whole(content: bytes) -> bytes:
    """The content without the unfinished line that a writer's death leaves: a record's start, or zeros."""
    last = content[content.rfind(b"\n") + 1 :]
    written = last.rstrip(b"\0")
    begins_as_record = RECORD_START.startswith(written[: len(RECORD_START)])
    if not begins_as_record:
        return content
    earlier_lines = content.removesuffix(last)
    return earlier_lines + written if _parse(written) else earlier_lines


def _append_to(path: Path, lines: bytes) -> None:
    with writing(path):
        is_new = not path.exists()
        path.parent.mkdir(exist_ok=True)
        path.touch()
        kept = _whole(path.read_bytes())
        unwritten = memoryview(lines if kept[-1:] in (b"", b"\n") else b"\n" + lines)
        with path.open("r+b", buffering=0) as file:
            try:
                file.truncate(file.seek(len(kept)))
                while unwritten:
                    unwritten = unwritten[file.write(unwritten) :]
                os.fsync(file.fileno())
            except OSError:
                file.truncate(len(kept))
                raise
    if is_new:
        _sync_folders(path.parent, path.parent.parent)


def _sync_folders(*folders: Path) -> None:
    """Put a new file's name on the disk. Windows cannot open a folder, and does not need to."""
    for folder in folders:
        with suppress(OSError):
            handle = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(handle)
            finally:
                os.close(handle)
