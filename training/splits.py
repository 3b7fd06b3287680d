"""What is trained on, and what never is."""

import re
from pathlib import Path

from inquit.evaluate import litbank, pdnc

# PDNC training novels that the linker does not see. They confirm gains, and the decoder's weights are fitted on them.
HELD_OUT = ("NorthangerAbbey", "TheSportOfTheGods", "WhereAngelsFearToTread")
# The training novels on which the clues of the text are weighed.
FOR_THE_CLUES = """AnneOfGreenGables APassageToIndia ARoomWithAView DaisyMiller HowardsEnd Persuasion
SenseAndSensibility TheGambler TheMysteriousAffairAtStyles ThePictureOfDorianGray""".split()
# With PDNC's dev novels, the other novel on which the significance counts are scored.
ALSO_SCORED = ("JaneEyre",)
# Novels that the linker labels for itself, by folder and Gutenberg number. None is in PDNC or in LitBank's dev split.
# The second folder adds later and American books, narrators, and dialect.
# The books that have lessons are labelled so too.
UNLABELLED = {
    "british": """98 110 122 143 145 153 507 720 766 1709 1895 2153 2505 2876 3322 3409 3760 4275 4276 4313 4599 6629
    6688 8157 8954 9455 11640 16215 19500 23564 24210 28629 30486 41286 43092""",
    "unlabelled": """24 27 32 44 60 74 76 78 95 113 120 209 217 233 271 351 367 434 472 502 514 543 550 805 969 974 1155
    1206 1400 2005 2166 2807 2814 2852 3457 5348 8867 9830 12677 15265 18581""",
}


def training_novels(data: Path) -> list[Path]:
    return [folder for folder in pdnc.find_novels(data / "pdnc", "train") if folder.name not in HELD_OUT]


def held_out_novels(data: Path) -> list[Path]:
    return pdnc.find_novels(data / "pdnc", names=HELD_OUT)


def training_excerpts(data: Path) -> list[Path]:
    scored = [folder.name for folder in pdnc.find_novels(data / "pdnc", "dev")]
    return _without(litbank.find_excerpts(data / "litbank", "train"), [*scored, *HELD_OUT, *ALSO_SCORED])


def unlabelled_novels(data: Path) -> list[Path]:
    return [
        file
        for folder, numbers in UNLABELLED.items()
        for file in sorted((data / folder).glob("*.txt"))
        if file.stem.split("_")[0] in numbers.split()
    ]


def shelf_books(data: Path, names: list[str]) -> list[Path]:
    """The files of `shelf` with these names, whatever their format."""
    files = {file.stem: file for file in (data / "shelf").iterdir()}
    return [files[name] for name in names]


def fiction(data: Path, dev: bool = False) -> list[Path]:
    """The works on which the tagger's student copies its teacher, or the tenth on which they are compared."""
    return [file for at, file in enumerate(sorted((data / "shelf").glob("*.md"))) if (at % 10 == 0) == dev]


def _without(files: list[Path], titles: list[str]) -> list[Path]:
    def letters(name: str) -> str:
        return re.sub(r"[^a-z]", "", name.lower())

    return [file for file in files if not any(letters(title) in letters(file.stem) for title in titles)]
