"""Files and the rows of a metadata sheet, put together as works: a file, or the volumes of one novel."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from inquit.core.wording import first_few
from inquit.readers.decoding import readable
from inquit.readers.metadata_sheet import Entry
from inquit.store.folder import SUFFIX


@dataclass(frozen=True)
class Work:
    """`labels` is what the sheet says of it. `missing` names the volumes that the sheet lists and no file holds."""

    files: list[Path]
    name: str
    labels: dict[str, Any] = field(default_factory=dict)
    missing: list[str] = field(default_factory=list)


def gather(files: Iterable[Path], rows: Mapping[Path, Entry], absent: Sequence[Entry]) -> tuple[list[Work], list[str]]:
    """The works in these files, and a line for each whose volumes are in doubt."""
    groups: dict[object, list[Path]] = {}
    for file in files:
        work = rows[file].work if file in rows else None
        groups.setdefault(work or file, []).append(file)
    missing: dict[object, list[str]] = {}
    for entry in absent:
        missing.setdefault(entry.work, []).append(entry.file)
    works, problems = [], []
    for key, group in groups.items():
        if len(group) == 1:
            works.append(_single(group[0], rows, missing.get(key, [])))
        elif len({rows[file].volume for file in group}) < len(group):
            problems.append(
                f"{first_few(readable(file.name) for file in group)} are not joined: two have the same volume number."
            )
            works += [_single(file, rows, []) for file in group]
        else:
            group.sort(key=lambda file: rows[file].volume or 0)
            labels = joint_labels([rows[file] for file in group])
            works.append(Work(group, labels["title"].lower(), labels, missing.get(key, [])))
    return works, problems


def _single(file: Path, rows: Mapping[Path, Entry], missing: list[str]) -> Work:
    name = readable(file.name if file.is_dir() and file.suffix != SUFFIX else file.stem)
    return Work([file], name, rows[file].values if file in rows else {}, missing)


def joint_labels(volumes: Sequence[Entry]) -> dict[str, Any]:
    """For each column, the first volume's value that is not blank."""
    labels: dict[str, Any] = {}
    for volume in volumes:
        labels |= {key: value for key, value in volume.values.items() if labels.get(key) is None}
    return labels
