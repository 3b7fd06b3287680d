"""What is trained on, and what never is."""

import re
from pathlib import Path

from inquit.evaluate import litbank, pdnc

# PDNC training novels that the linker does not see. They confirm gains, and the decoder's weights are fitted on them.
HELD_OUT = ("NorthangerAbbey", "TheSportOfTheGods", "WhereAngelsFearToTread")
# With PDNC's dev novels, the other novel on which the significance counts are scored.
ALSO_SCORED = ("JaneEyre",)
# Novels that the linker labels for itself. None is in a gold set's dev split.
UNLABELLED = (
    "145_middlemarch",
    "4276_north_and_south",
    "6688_the_mill_on_the_floss",
    "766_david_copperfield",
)


def training_novels(data: Path) -> list[Path]:
    return [folder for folder in pdnc.find_novels(data / "pdnc", "train") if folder.name not in HELD_OUT]


def held_out_novels(data: Path) -> list[Path]:
    return pdnc.find_novels(data / "pdnc", names=HELD_OUT)


def training_excerpts(data: Path) -> list[Path]:
    scored = [folder.name for folder in pdnc.find_novels(data / "pdnc", "dev")]
    return _without(litbank.find_excerpts(data / "litbank", "train"), [*scored, *HELD_OUT, *ALSO_SCORED])


def unlabelled_novels(data: Path) -> list[Path]:
    return [data / "british" / f"{name}.txt" for name in UNLABELLED]


def _without(files: list[Path], titles: list[str]) -> list[Path]:
    def letters(name: str) -> str:
        return re.sub(r"[^a-z]", "", name.lower())

    return [file for file in files if not any(letters(title) in letters(file.stem) for title in titles)]
