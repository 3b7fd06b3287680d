"""The child process that analyses one book: `python -m inquit.web.worker SOURCE TARGET`.

It prints a line of JSON for each step, and a last one with the reason if it fails.
"""

import json
import sys
from pathlib import Path

import inquit
from inquit.errors import InquitError


def tell(**news: object) -> None:
    """With the server gone this fails, and the analysis ends too."""
    print(json.dumps(news), flush=True)


def main(source: Path, target: Path) -> int:
    try:
        inquit.analyze(source, target, progress=lambda doing, share: tell(doing=doing, share=share))
    except InquitError as error:
        tell(reason=str(error).replace(str(source), source.name))
        return 1
    except (KeyboardInterrupt, BrokenPipeError):  # the server has been stopped
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), Path(sys.argv[2])))
