import os
import tarfile
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """`shared("pdnc")` is the folder of that public data set. The test is skipped without the data."""
    unpacked = Path(os.environ.get("INQUIT_DATA") or tmp_path_factory.mktemp("data"))

    def data_set(name):
        archive = SHARED / "data" / f"{name}.tar.xz"
        if not (unpacked / name).exists():
            if not archive.exists():
                pytest.skip(f"the {name} data set is not beside the project")
            with tarfile.open(archive) as tar:
                tar.extractall(unpacked, filter="data")
        return unpacked / name

    return data_set


@pytest.fixture(scope="session")
def story_file():
    return ROOT / "examples" / "the-weir.txt"


@pytest.fixture(scope="session")
def story(story_file):
    """The example story, analysed by the real networks."""
    import inquit

    return inquit.analyze(story_file)


@pytest.fixture
def stored_story(story, tmp_path):
    """A folder of the test's own that holds the analysed story."""
    story.save(tmp_path / "story.inquit")
    return tmp_path / "story.inquit"


@pytest.fixture
def run():
    """`run("show", folder, "characters")` calls the command line in this process."""
    from click.testing import CliRunner

    from inquit.cli.main import cli

    return lambda *arguments: CliRunner().invoke(cli, [str(a) for a in arguments], catch_exceptions=False)
