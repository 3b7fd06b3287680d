"""How the cast's models are run: joining in rounds, the user's list, the doubts, and the classifiers themselves."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inquit.english.name_forms import parse
from inquit.pipeline import quoted, tagging
from inquit.pipeline.cast import encounters, joining
from inquit.pipeline.cast.candidates import find_uses
from inquit.pipeline.cast.clues import read_clues
from inquit.pipeline.cast.survey import Survey
from inquit.pipeline.cast.tagged_book import TaggedBook
from inquit.pipeline.stage import Context
from inquit.runtime import bundle
from inquit.runtime.classifier import Classifier


@pytest.fixture(scope="module")
def clues(story):
    book = TaggedBook(story.analysis.tables)
    return read_clues(book, find_uses(book))


def judge_by(survey, chances):
    """Judges the pairs of groups whose leading names are listed, and no others."""
    numbers = {frozenset(survey.numbers[parse(name)] for name in pair): chance for pair, chance in chances.items()}

    def judge(groups):
        rarer, commoner = np.tril_indices(groups.size, -1)
        found = [numbers.get(frozenset(pair), 0) for pair in groups.leaders[np.c_[rarer, commoner]].tolist()]
        return joining.JudgedPairs(groups, rarer, commoner, np.array(found, float))

    return judge


def together(survey, judged, *names):
    return len({judged.groups.of_form[survey.numbers[parse(name)]] for name in names}) == 1


def test_a_name_that_suits_two_people_joins_only_the_likelier(clues):
    survey = Survey(clues)
    judge = judge_by(survey, {("Miss Lorne", "Hester"): 0.97, ("Miss Lorne", "Ruth"): 0.95})
    judged, joins = joining.join(survey, judge)
    assert together(survey, judged, "Miss Lorne", "Hester")
    assert not together(survey, judged, "Hester", "Ruth")
    assert [join.chance for join in joins] == [0.97]


def survey_of(text):
    tables = tagging.tables_for_text(text, [(0, len(text) - 1)])
    tables = tables.replace(**quoted.STAGE.run(tables, Context(1)))
    book = TaggedBook(tables.replace(**tagging.STAGE.run(tables, Context(1))))
    return Survey(read_clues(book, find_uses(book)))


@pytest.mark.parametrize(("deed", "is_one"), [('"No," said Giles.', False), ("Giles sat.", True)])
def test_a_name_that_speaks_needs_a_higher_chance(deed, is_one):
    survey = survey_of("Mr. Orme rose. " * 8 + f"{deed} " * 4)
    judged, _ = joining.join(survey, judge_by(survey, {("Mr. Orme", "Giles"): 0.45}))
    assert together(survey, judged, "Mr. Orme", "Giles") == is_one


def test_a_much_used_name_is_joined_before_a_stray_one_that_would_keep_it_out():
    survey = survey_of("Mr. Orme rose. " * 30 + "Giles Orme sat. " * 20 + "Hugh Orme died. ")
    judge = judge_by(survey, {("Mr. Orme", "Giles Orme"): 0.7, ("Mr. Orme", "Hugh Orme"): 0.8})
    _, joins = joining.join(survey, judge)
    assert [join.chance for join in joins] == [0.7, 0.8]


@given(st.randoms(use_true_random=False), st.floats(0.3, 1))
def test_whatever_the_chances_listed_people_stay_whole_and_apart(clues, random, most):
    listed = [[parse("Hester"), parse("Hetty Unheard")], [parse("Giles")], [parse("Ruth")]]
    survey = Survey(clues, [form for forms in listed for form in forms])
    noise = np.random.default_rng(random.getrandbits(32))

    def judge(groups):
        rarer, commoner = np.tril_indices(groups.size, -1)
        return joining.JudgedPairs(groups, rarer, commoner, most * noise.random(len(rarer)))

    judged, _ = joining.join(survey, judge, listed)
    assert together(survey, judged, "Hester", "Hetty Unheard")
    assert len({judged.groups.of_form[survey.numbers[forms[0]]] for forms in listed}) == 3
    assert judged.groups.counts.sum() == len(clues.uses)


def test_an_encounter_is_of_two_forms_with_neither_used_between(clues):
    ones, others = encounters.find(clues)
    assert len(ones) > 20
    for one, other in zip(ones, others, strict=True):
        first, *between, last = (use.form for use in clues.uses[one : other + 1])
        assert first != last
        assert {first, last}.isdisjoint(between)


def test_names_that_speak_to_each_other_read_less_as_one_person_than_the_rest(clues):
    features = encounters.features(clues, *encounters.find(clues))
    chances = Classifier("cast-encounters.onnx")(features)
    replies = features["one_replied_to_by_to"]
    assert chances[replies].mean() < chances[~replies].mean() / 2


def test_every_use_has_one_row_and_every_doubt_points_at_one(story):
    names, doubts = story.analysis.tables["names"], story.analysis.tables["cast_doubts"]
    assert (names["start"][1:] >= names["end"][:-1]).all()
    assert set(pl.concat([doubts["start"], doubts["other"].drop_nulls()])) <= set(names["start"])
    assert doubts["chance"].is_between(0, 1).all()


def test_a_written_model_answers_as_it_did_when_fitted(tmp_path, monkeypatch):
    pytest.importorskip("lightgbm")
    from training.classifier import Fitted
    from training.classifier.examples import Examples
    from training.classifier.network import fit_network
    from training.classifier.trees import fit_trees

    random = np.random.default_rng(0)
    features = {name: random.normal(size=600) for name in ("size", "gappy")}
    features["gappy"][::4] = np.nan
    answers = (features["size"] > 0.3) ^ np.isnan(features["gappy"])
    examples = Examples.of(features, answers, np.ones(600))
    fitted = Fitted(examples.names, [fit_trees(examples, 60, feature_fraction=1.0), fit_network(examples)])
    assert ((fitted(features) > 0.5) == answers).mean() > 0.9
    fitted.write(tmp_path / "trial.onnx")
    monkeypatch.setattr(bundle, "FOLDER", tmp_path)
    features["size"][::7] = np.nan
    assert Classifier("trial.onnx")(features) == pytest.approx(fitted(features), abs=1e-5)


def test_the_models_can_be_fitted_from_a_sheet(story, tmp_path):
    pytest.importorskip("lightgbm")
    from inquit.evaluate.cast_sheet import read_novels
    from training.cast import examples, labels, variations
    from training.classifier.examples import Examples

    sheet = "# Weir = x\nHester | Hester Lorne | Miss Lorne\nGiles | Giles Lorne\nMr. Orme\nRuth | Ruth Vane\n"
    (tmp_path / "sheet.txt").write_text(sheet, encoding="utf-8")
    book = labels.label(TaggedBook(story.analysis.tables), read_novels(tmp_path / "sheet.txt")[0])
    random = np.random.default_rng(0)
    found = Examples.joined(examples.joining_examples(book, None, {}, random))
    agreement = found.rows[:, found.names.index("most_agreement")]
    assert found.answers.sum() >= 3
    assert np.median(agreement[found.answers]) == 1
    assert len(variations.unbridged(book, random).clues.uses) < len(book.clues.uses)


def test_no_sheet_is_of_a_book_that_is_scored(shared):
    from inquit.evaluate.cast_sheet import read_novels
    from training.cast.labels import labelled_novels

    def letters(title):
        return "".join(filter(str.isalpha, title.lower())).removeprefix("the")

    scored = [novel.title for novel in read_novels(shared("canon") / "people.txt")]
    scored += ["Pride and Prejudice", "The Age of Innocence", "The Invisible Man", "The Sun Also Rises", "Middlemarch"]
    labelled = [letters(novel.title) for novel in labelled_novels()]
    assert len(labelled) >= 120
    assert not [title for title in scored if any(other.startswith(letters(title)) for other in labelled)]
