"""Store lemminflect's irregular lemmas, and its forms for the words in `inquit.english`.

python -m training.inflections
"""

import json
import pkgutil
from importlib import import_module

from lemminflect import Lemmatizer, getAllLemmas

from inquit import english
from inquit.english import inflection, lemmas


def current() -> str:
    """What the store should hold, with a word on each line."""
    for module in pkgutil.iter_modules(english.__path__):
        import_module(f"inquit.english.{module.name}")
    lines = [f"{json.dumps(key)}: {json.dumps(inflection.look_up(*key.split()))}" for key in sorted(inflection.in_use)]
    return "{\n" + ",\n".join(lines) + "\n}\n"


def irregular_lemmas() -> dict[str, dict[str, str]]:
    """For each kind of word, the entries of the dictionary that differ from what the ending suggests."""
    found: dict[str, dict[str, str]] = {kind: {} for kind in (*lemmas.ENDINGS, lemmas.BASE)}
    dictionary = Lemmatizer()  # it has no public list of its words
    for word in sorted({*dictionary._getLemmaDict(), *dictionary._getOverridesDict()}):
        entries = getAllLemmas(word) if word.islower() else {}
        if word in entries.get("VERB", ())[1:]:
            found[lemmas.BASE][word] = word
        for kind in found.keys() & entries.keys():
            if entries[kind][0] != lemmas.by_ending(word, kind):
                found[kind][word] = entries[kind][0]
    return found


if __name__ == "__main__":
    lemmas.IRREGULAR.write_text(json.dumps(irregular_lemmas(), indent=0) + "\n", encoding="utf-8")
    inflection.STORE.write_text(current(), encoding="utf-8")
