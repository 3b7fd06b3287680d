import io
import itertools
import json

import numpy as np
import polars as pl
import pytest
from scipy import sparse

import inquit
from inquit.measures.space.classifier import cross_validate
from inquit.pipeline.space.passages import score_passages
from inquit.readers.decoding import read_text
from inquit.readers.passages import read_labelled, tidy

HOME = (
    "Hester carried the candle upstairs to her bedroom. Her mother was sitting on the sofa by the fire, with her "
    "sewing in her lap. The maid brought in the tea, drew the curtains and left the room."
)
AWAY = (
    "The ship had cleared the harbour by dawn. Giles stood on deck with the sailors and watched the cliffs sink "
    "into the sea. The wind rose, and the waves broke over the bows."
)
TRASH = {
    "advert": "THE MILLER'S SECRET. By A. Vane, Author of 'The Weir,' &c. Crown 8vo, cloth, 3s. 6d. Third Edition.",
    "contents": "CONTENTS. I. THE MILL 1 II. A LETTER 19 III. THE ROAD TO TOWN 44 IV. HOME AGAIN 71",
    "french": "Le lendemain, dès que le soleil parut, les voyageurs reprirent leur chemin à travers la forêt, sans "
    "avoir dit un seul mot de ce qui s'était passé pendant la nuit.",
    "polish": "Nazajutrz, gdy tylko wzeszło słońce, podróżni ruszyli dalej przez las, nie mówiąc ani słowa o tym, "
    "co wydarzyło się w nocy, i dopiero wieczorem dotarli do miasta.",
    "ocr": "Tlie n^xt m0rn1ng sh<i w^nt d©wn t6 tbe ri^er, a»d fo^nd th^t tlie b»at Avas g0iie ; wh^ch ^^ad i«ft h^r",
}
CLEAN = [
    "“Yes.”",
    "“No.” “Why?” “Oh!” “Go, Giles!” “Now?” “Now.”",
    "“I dinna ken what ye’re speirin’, lassie.”",
    HOME,
    AWAY,
]


def test_home_and_away_are_told_apart():
    home, away = score_passages([HOME, AWAY])["domestic"]
    assert home > 0.7 and away < 0.3


@pytest.mark.parametrize("kind", TRASH)
def test_each_kind_of_trash_is_found(kind):
    assert score_passages([TRASH[kind]])["trash"].item() > 0.5


def test_short_dialogue_and_dialect_are_not_trash():
    assert score_passages(CLEAN)["trash"].max() < 0.2


def test_the_end_of_a_long_passage_is_read():
    opening = "It was not a thing that anybody had thought about very much. " * 25
    home, away = score_passages([opening + HOME, opening + AWAY])["domestic"]
    assert home > away + 0.3


def test_a_passage_scores_alike_in_its_book_and_alone(story):
    passages = story.passages()
    alone = score_passages(passages["text"].to_list())
    assert np.corrcoef(passages["domestic"], alone["domestic"])[0, 1] > 0.85  # a rough check, on 15 passages
    assert passages["trash"].max() < 0.5


def test_the_passages_of_a_real_novel_score_alike_in_it_and_alone(shared, tmp_path):
    novel = max(shared("british").glob("*.txt"), key=lambda file: file.stat().st_size)
    (tmp_path / "part.txt").write_text(read_text(novel)[100_000:180_000], encoding="utf-8")
    passages = inquit.analyze(tmp_path / "part.txt").passages()
    alone = score_passages(passages["text"].to_list())
    assert passages.height > 60 and np.corrcoef(passages["domestic"], alone["domestic"])[0, 1] >= 0.9


@pytest.mark.parametrize("encoding", ["mac_roman", "cp1252"])
@pytest.mark.parametrize("times", [1, 2])
def test_mis_decoded_punctuation_is_mended(encoding, times):
    damaged = "Zoë’s"
    for _ in range(times):
        damaged = damaged.encode().decode(encoding)
    assert tidy(damaged) == "Zoë’s"


@pytest.mark.parametrize("text", ["“Go”—“no”", "—é", "“‘Été’”", "—“À bientôt…”", "Ça, c’était l’été", "καλά"])
def test_right_text_is_left_alone(text):
    assert tidy(text) == text


def sheet(path, **columns):
    table = pl.DataFrame(columns)
    table.write_excel(path) if path.suffix == ".xlsx" else table.write_csv(path)
    return path


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_score_keeps_the_other_columns_and_every_row(run, tmp_path, suffix):
    columns = {"ID": ["007", "8", "9"], "Passage": [HOME, None, AWAY], "Offset": [-1, 2, 3], "Domestic": list("ynn")}
    result = run("score", sheet(tmp_path / f"in{suffix}", **columns), "-o", tmp_path / "out.xlsx")
    scored = pl.read_excel(tmp_path / "out.xlsx")
    assert scored.columns == ["ID", "Passage", "Offset", "Domestic (1)", "trash", "domestic"]
    assert list(scored.to_dict(as_series=False).values())[:4] == list(columns.values())
    assert (scored["domestic"] > 0.5).to_list() == [True, None, False]
    assert "Domestic (1)" in result.stderr


def test_score_names_a_missing_column_and_takes_another(run, tmp_path):
    path = sheet(tmp_path / "in.csv", words=[HOME], year=[1850])
    refused = run("score", path)
    assert refused.exit_code == 1 and "no column 'passage'" in refused.stderr
    assert pl.read_csv(io.StringIO(run("score", path, "--column", "words").stdout))["domestic"].item() > 0.7


def test_score_does_not_replace_its_input(run, tmp_path):
    path = sheet(tmp_path / "in.csv", text=[HOME])
    assert run("score", path, "-o", path).exit_code == 2
    assert pl.read_csv(path).columns == ["text"]


def test_repeated_passages_take_their_commonest_label(tmp_path):
    path = sheet(tmp_path / "l.csv", text=list("aaabbcd"), Tag=["Ship", "ship ", "inn", "inn", "ship", None, "Inn"])
    rows, warnings = read_labelled(path)
    assert rows.rows() == [("a", "ship"), ("d", "inn")]
    assert len(warnings) == 2


def test_cross_validation_finds_nothing_in_noise():
    draws = np.random.default_rng(0)
    labels = np.arange(200) % 2
    fitted = cross_validate(
        draws.normal(size=(200, 300)), sparse.csr_array(draws.poisson(0.1, (200, 50)) * 1.0), labels
    )
    assert (fitted.held_out.argmax(axis=1) == labels).mean() < 0.62
    assert np.abs(fitted.held_out - 0.5).mean() < 0.1


PLACES = {
    "garden": ["among the roses on the lawn", "by the flower beds under the pear tree", "on the lawn by the roses"],
    "ship": ["on the deck below the mast", "by the helm as the waves rose", "at the mast above the waves"],
    "street": ["among the cabs on the pavement", "by the shops in the crowd", "on the pavement by the shops"],
}


def test_a_users_own_classes_score_sheets_and_books(run, tmp_path, stored_story):
    doings = ["Hester stood", "Giles waited", "They talked"]
    rows = [(f"{who} {where}.", name) for name in PLACES for who, where in itertools.product(doings, PLACES[name])]
    labels = sheet(tmp_path / "places.csv", text=[text for text, _ in rows], label=[name for _, name in rows])
    scores = json.loads(run("train", "space", labels, "--format", "json").stdout)
    assert [row["class"] for row in scores] == [*PLACES, "(macro mean)"]
    assert scores[-1]["f1"] > 0.8

    model = tmp_path / "places.json"
    new = sheet(tmp_path / "new.csv", text=[AWAY, None, "Ruth picked roses on the lawn."], n=[1, 2, 3])
    assert pl.read_csv(io.StringIO(run("score", new, "--model", model).stdout))["class"].to_list() == [
        "ship",
        None,
        "garden",
    ]
    book = pl.read_csv(io.StringIO(run("score", stored_story, "--model", model).stdout))
    assert book.select("p_garden", "p_ship", "p_street").sum_horizontal().to_list() == pytest.approx(
        [1] * len(book), abs=1e-3
    )

    model.write_text(json.dumps(json.loads(model.read_bytes()) | {"encoder": "old"}), encoding="utf-8")
    assert "another encoder" in run("score", new, "--model", model).stderr
    assert "not a model" in run("score", new, "--model", labels).stderr


@pytest.mark.parametrize(
    ("labels", "cause"), [("      ", "has a label"), ("aaaaaa", "different labels is 1"), ("aaaaab", "'b' has 1")]
)
def test_too_few_labels_are_refused(run, tmp_path, labels, cause):
    result = run("train", "space", sheet(tmp_path / "l.csv", text=list("uvwxyz"), label=list(labels)))
    assert result.exit_code == 1 and cause in result.stderr
    assert not (tmp_path / "l.json").exists()
