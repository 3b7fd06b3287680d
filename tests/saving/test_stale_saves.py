"""Saving a book that was opened some time ago undoes nothing that has been stored since."""

import pickle

import pytest
from saving.tales import FERRY, QUARRY, contents, write

import inquit
from inquit.errors import StoreError


def test_a_newer_analysis_stays_and_gains_the_corrections(ferry, out, sheet):
    stale = inquit.analyze(ferry, out)
    longer = FERRY + "\nThey went home by the bridge.\n"
    inquit.analyze(write(ferry, longer), out, metadata=sheet)
    for name in ("Hetty", "Het"):
        with pytest.warns(UserWarning, match="analysed again"):
            stale = stale.rename("Hester", name).save(out)
        stored = inquit.load(out)
        assert (stored.text, stored.metadata["year"], stored.person("Hester")) == (longer, 1871, name)
    stale.save(out, overwrite=True)
    assert inquit.load(out).text == FERRY


def test_a_stale_book_is_known_by_any_path_and_after_pickling(ferry, out, sheet, monkeypatch):
    inquit.analyze(ferry, out)
    stale = pickle.loads(pickle.dumps(inquit.load(out)))
    inquit.analyze(ferry, out, metadata=sheet)
    monkeypatch.chdir(out)
    with pytest.warns(UserWarning, match="analysed again"):
        stale.save(".")
    assert inquit.load(out).title == "The Ferry"


@pytest.mark.filterwarnings("error")
def test_two_notebooks_on_one_analysis_both_save(ferry, out):
    first = inquit.analyze(ferry).save(out)
    second = inquit.load(out)
    first.rename("Hester", "Hetty").save(out)
    second.rename("Giles", "Mr. Orme").save(out)
    first.save(out)
    assert {"Hetty", "Mr. Orme"} <= set(inquit.load(out).characters["name"])


def test_its_corrections_do_not_go_into_another_work(ferry, out):
    stale = inquit.analyze(ferry, out).rename("Hester", "Hetty")
    inquit.analyze(write(ferry, QUARRY), out)
    before = contents(out)
    with pytest.raises(StoreError, match="different book"):
        stale.save(out)
    assert contents(out) == before
