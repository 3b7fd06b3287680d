"""What is never trained on."""

import re
from pathlib import Path

from inquit.evaluate import litbank, pdnc

# PDNC training novels that the linker does not see. They confirm gains, and the decoder's weights are fitted on them.
HELD_OUT = ("NorthangerAbbey", "TheSportOfTheGods", "WhereAngelsFearToTread")
# With PDNC's dev novels, the other novel on which the significance counts are scored.
ALSO_SCORED = ("JaneEyre",)


def training_novels(data: Path) -> list[Path]:
    return [folder for folder in pdnc.find_novels(data / "pdnc", "train") if folder.name not in HELD_OUT]


def held_out_novels(data: Path) -> list[Path]:
    return pdnc.find_novels(data / "pdnc", names=HELD_OUT)


def training_excerpts(data: Path) -> list[Path]:
    scored = [folder.name for folder in pdnc.find_novels(data / "pdnc", "dev")]
    return _without(litbank.find_excerpts(data / "litbank", "train"), [*scored, *HELD_OUT, *ALSO_SCORED])


def unlabelled_novels(data: Path) -> list[Path]:
    """Whole novels that are in neither PDNC nor LitBank's dev excerpts."""
    files = sorted([*data.glob("british/*.txt"), *data.glob("unlabelled/*.txt")])
    labelled = [folder.name for folder in pdnc.find_novels(data / "pdnc", "all")]
    excerpted = [file.stem.removesuffix("_brat") for file in litbank.find_excerpts(data / "litbank", "dev")]
    return _without(files, [*labelled, *excerpted, *ALSO_SCORED])


def _without(files: list[Path], titles: list[str]) -> list[Path]:
    def letters(name: str) -> str:
        return re.sub(r"[^a-z]", "", name.lower())

    return [file for file in files if not any(letters(title) in letters(file.stem) for title in titles)]
