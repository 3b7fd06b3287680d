"""The labelled passages of github.com/literarylab/jcls_domestic_space (CC BY 4.0)."""

import hashlib
import re
from pathlib import Path

import polars as pl

from inquit.errors import InputError
from inquit.readers.passages import LABEL, read_passages, tidy_all

FILES = {
    "training": ("DataForClassifier/TrainingDataWithNoTrash.xlsx", LABEL),
    "validation": ("DataForClassifier/Validation_Sample_DomesticDetection.csv", ("validation",)),
    "validation trash": ("DataForClassifier/Validation_Sample_TrashDetection.csv", ("validation",)),
    "withheld": ("Results/TestPassagesPredictions.xlsx", LABEL),
    "in context": ("Results/GroundTruthForReview_Compiled.csv", ("truthtag",)),
    "training trash": ("DataForClassifier/TrainingDataForTrashDetector.xlsx", LABEL),
    "by tagger": ("Evaluation_Manual_Annotation/AllPassages_ByTagger_anonymized.xlsx", LABEL),
}
METADATA = "domestic_space_corpus_metadata.xlsx"
KEY_LETTERS = 80


def locate(folder: Path, name: str) -> Path:
    if not (folder / name).is_file():
        raise InputError(f"{folder} has no {name}.", "Give a copy of github.com/literarylab/jcls_domestic_space.")
    return folder / name


def passage_key(text: str) -> str:
    """The same for a passage in every file, whatever has happened to its punctuation."""
    return hashlib.sha256(re.sub(r"[^a-z]", "", text.lower())[:KEY_LETTERS].encode()).hexdigest()[:12]


def read(folder: Path, name: str) -> pl.DataFrame:
    """One of `FILES`: `key`, tidied `text`, `label` in lower case, and whether it was given `in_context`."""
    file, header = FILES[name]
    rows = read_passages(locate(folder, file), label=header).frame.drop_nulls(["passage", "labelled"])
    texts = tidy_all(rows["passage"])
    kind = "Annotation_Type"
    return rows.select(
        key=pl.Series([passage_key(text) for text in texts]),
        text=pl.Series(texts),
        label=pl.col("labelled").str.to_lowercase().replace("nondomestic", "other"),
        in_context=pl.col(kind) == "GroundTruth" if kind in rows.columns else name == "in context",
    )
