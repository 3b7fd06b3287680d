"""Two invented tales, and ways to look at what a folder holds."""

import os
import shutil
from contextlib import contextmanager

FERRY = """Tide the first

Hester Lorne went down to the ferry before anybody else in the house had risen.

"The boat has been gone since Monday morning, Giles," said Hester.

"Then we must walk round by the bridge before night," said the stranger.

Tide the second

Giles Orme searched the bank from the willows to the weir, and Hester waited for him.

"There is nothing here but an old oar," said Giles.
"""
QUARRY = """CHAPTER I

Nobody had cut stone in the quarry for twenty years when Tom Avery bought it.

"You will be ruined by Christmas, Tom," said Mary.

CHAPTER II

Snow came early that winter, and lay in the workings until the end of March.
"""
PATTERN = "^Tide the"


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != ".lock"]
    return {path.relative_to(folder): path.read_bytes() for path in files}


@contextmanager
def states_before_each_rename(top, copies, monkeypatch):
    """Copies of `top` as a kill before each rename would leave it, scratch files and all."""
    states, replace = [], os.replace

    def copying(source, target):
        if top in target.parents:
            states.append(shutil.copytree(top, copies / str(len(states))))
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", copying)
        yield states
