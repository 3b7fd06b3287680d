"""Whether a book is among the texts that the models were made with, in any edition and under any title.

Each of those texts is known by the hashes of a few of its sentences, which `training/fingerprints.py` writes.
"""

import hashlib
import json
import re
from functools import lru_cache
from pathlib import Path

FILE = Path(__file__).with_name("training-texts.json")
LEAST_LETTERS = 50  # a shorter sentence may be in many books


@lru_cache(maxsize=1)
def sentence_hashes(text: str) -> frozenset[str]:
    """A hash of each long sentence. Only its letters count, since editions differ most in the rest."""
    letters = re.sub(r"[^a-z.!?]+", "", text.lower())
    sentences = (sentence for sentence in re.split(r"[.!?]", letters) if len(sentence) >= LEAST_LETTERS)
    return frozenset(hashlib.blake2b(sentence.encode(), digest_size=6).hexdigest() for sentence in sentences)


def uses_of(text: str) -> set[str]:
    """What this text, or a part of it, was used for. `training/fingerprints.py` lists the uses."""
    own = sentence_hashes(text)
    known = json.loads(FILE.read_bytes())
    return {each["use"] for each in known if len(own.intersection(each["hashes"].split())) >= each["needed"]}
