import numpy as np
import polars as pl
import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")

from inquit.pipeline.speakers.choices import Choices  # noqa: E402
from inquit.pipeline.speakers.scripting import write_script  # noqa: E402
from inquit.runtime import bundle, linker  # noqa: E402
from inquit.runtime.pieces import first_pieces  # noqa: E402
from inquit.runtime.script import NAME, NOUN, PRONOUN, QUOTATION, UNNAMED, inputs  # noqa: E402
from training import loop, noveldialogues, parity  # noqa: E402
from training.linker import (  # noqa: E402
    calibrate,
    examples,
    export,
    fit,
    hiding,
    lesson,
    loading,
    scenes,
    scorers,
    strangers,
    teacher,
)
from training.tagger import corpora, prune, score  # noqa: E402
from training.tagger import export as tagger_export  # noqa: E402
from training.tagger.network import HEAD_WIDTH, STUDENT, Size, Tagger  # noqa: E402


@pytest.fixture(scope="module")
def example(story):
    """The story, labelled with the shipped linker's own speakers."""
    level, names = write_script(story.tables), story.tables["characters"]["name"].to_list()
    gold = story.tables["quotations"].filter(depth=0)
    gold = gold.with_columns(
        who=gold["speaker"].replace_strict(names, list(range(len(names))), default=-1), addressees=[]
    )
    return examples.finished(level, examples.quotation_answers(level, gold), np.arange(len(names)))


def new_linker(example):
    torch.manual_seed(0)
    return fit.fresh(torch.randn(30522, 130), [example])


def test_the_exported_linker_agrees_with_torch(example, tmp_path):
    network, script = new_linker(example), example.script
    export.export(network, script.window(0, 600), tmp_path / "linker.onnx")
    first = int(script.items["first"][script.items["kind"] == QUOTATION][0])
    windows = [script.window(300, 1500), script.window(first, first + 1)]
    assert parity.linker_gap(network, tmp_path / "linker.onnx", windows) < parity.GREATEST_GAP


def test_the_exported_tagger_agrees_with_torch(story_file, tmp_path):
    pytest.importorskip("transformers")
    torch.manual_seed(0)
    network = Tagger(STUDENT)
    blocks = [block for _, block in score.blocks(corpora.labelled(story_file.read_text(encoding="utf-8")[:1500]))]
    tagger_export.export(network, blocks, tmp_path)
    for name in parity.LEAST_AGREEMENT:  # random weights leave many labels nearly tied
        assert parity.tagger_agreement(network, tmp_path / name, blocks) > 0.9


def test_pruning_keeps_all_that_the_teacher_uses(story_file, monkeypatch):
    pytest.importorskip("transformers")
    monkeypatch.setattr(prune, "STUDENT", Size(heads=2, units=8))
    torch.manual_seed(0)
    teacher = Tagger(Size(heads=3, units=16)).eval()
    for layer in teacher.enc.encoder.layer:  # nothing reads the middle head, or every second unit
        layer.attention.output.dense.weight.data[:, HEAD_WIDTH : 2 * HEAD_WIDTH] = 0
        layer.output.dense.weight.data[:, ::2] = 0
    blocks = [block for _, block in score.blocks(corpora.labelled(story_file.read_text(encoding="utf-8")[:600]))]
    inputs = [torch.tensor(blocks[0].ids)], [torch.tensor(blocks[0].shapes)]
    student = prune.pruned(teacher, blocks)
    assert student.size == prune.STUDENT
    assert torch.allclose(student.encode(*inputs)[0], teacher.encode(*inputs)[0], atol=1e-3)


def test_a_run_that_is_stopped_and_resumed_gives_the_same_weights(example, tmp_path, monkeypatch):
    def train(checkpoint):
        books, data_mix = {"unlabelled": [example]}, fit.DataMix({"unlabelled": 1}, decay=0.25)
        return fit.fit(new_linker(example), books, 4, tmp_path / checkpoint, 0, "cpu", data_mix).state_dict()

    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(loop, "SAVE_EVERY", 2)
    whole = train("whole.pt")
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(loop.log, "info", stop)
        train("resumed.pt")
    assert all(torch.allclose(weight, whole[name], atol=1e-6) for name, weight in train("resumed.pt").items())
    assert not torch.equal(whole["hears.weight"], new_linker(example).hears.weight)


def whole(example):
    window = example.script.window(0, len(example.script))
    return window, hiding.Cuts.none(window)


def test_a_hidden_name_becomes_the_answer_for_its_pronoun(example):
    window, cuts = whole(example)
    hiding.hide_names(window, example.identity, cuts, np.random.default_rng(0), 1)
    before, after = example.script.items, cuts.applied(window).items
    hidden = (after["kind"] != before["kind"][after["row"]]).nonzero()[0]
    assert len(hidden) > 10 and (after["altered"][hidden] == hiding.HIDDEN).all()
    assert (after["who"][hidden] == before["person"][after["row"][hidden]]).all()
    assert not (after["person"][hidden] >= 0).any() and not (after["kind"][hidden] == NAME).any()


@pytest.mark.parametrize(("gender", "gone"), [(0, "he him his mr father"), (1, "she her mrs miss mother")])
def test_in_one_gender_nothing_tells_women_from_men(example, gender, gone):
    window = hiding.in_one_gender(whole(example)[0], gender)
    assert not np.isin(window.words["piece"], first_pieces(gone.split())).any()
    assert set(window.items["gender"]) == {0, gender + 1}
    assert not inputs(window)[0]["people"][:, 1 - gender].any()
    assert example.script.people[:, 1 - gender].any()


def test_lines_without_offsets_are_found_in_order(tmp_path):
    rows = ["1,“Yes.”,Ruth,Giles", "1,“Yes.”,Ruth,Hester", "1,“Not in the book.”,Ruth,", "1,“Yes—”,Giles,"]
    (tmp_path / "lines.csv").write_text("\n".join(["chapter,dialogue,speaker,receiver", *rows]), encoding="utf-8")
    found = noveldialogues.read_lines(tmp_path / "lines.csv", 'Yes, it rained. "Yes," said Ruth. "Yes--"').quotations
    assert found.select("start", "speaker", "addressees").rows() == [
        (17, "Ruth", ["Giles", "Hester"]),
        (35, "Giles", []),
    ]


def test_the_confidence_of_you_is_fitted_to_how_often_it_is_right():
    rng = np.random.default_rng(0)
    odds = rng.uniform(-2, 6, 20_000)
    right = rng.random(len(odds)) < 1 / (1 + np.exp(1 - odds / 2))
    judged = pl.DataFrame({"confidence": 1 / (1 + np.exp(-odds)), "right": right})
    assert calibrate.fit_confidence(judged) == pytest.approx({"slope": 0.5, "bias": -1}, abs=0.05)


def test_a_scorer_learns_the_chances_that_made_the_choices():
    rng, rows = np.random.default_rng(0), 6000
    choices = Choices(np.tile([-1, 0, 1, 2, -1, -1], (rows, 1)))
    clues = {name: rng.normal(size=(rows, 6)) for name in ("chief", "further", "idle")}
    clues["mood"] = rng.choice([0.0, 1.0], (rows, 1))  # the further clue counts only in some rows
    odds = np.exp(0.5 * clues["chief"] - 1.5 * clues["further"] * clues["mood"]) * choices.offered
    true = odds / odds.sum(axis=1, keepdims=True)
    chosen = (true.cumsum(axis=1) > rng.random((rows, 1))).argmax(axis=1)
    questions = scorers.Questions(choices, clues, chosen[:, None] == np.arange(6), np.ones(rows))
    scorer = scorers.fit_scorer([questions], scorers.Recipe("chief", rate=0.03, decay=0.1, dropout=0))
    assert np.abs(scorer.chances(choices, clues) - true).mean() < 0.02


def test_the_shipped_linker_loads_back_into_torch(example):
    graph = bundle.path("linker.onnx")
    assert parity.linker_gap(loading.load(graph), graph, [example.script.window(300, 900)]) < 1e-5


@pytest.mark.parametrize("seed", range(6))
def test_a_stranger_keeps_their_turns_and_loses_their_name(example, seed):
    named = example.script.window(0, len(example.script))
    window = strangers.with_stranger(named, example.identity, np.random.default_rng(seed))
    (stranger,) = np.flatnonzero(window.people[:, UNNAMED] > named.people[:, UNNAMED])
    items, pieces = window.items, window.words["piece"]
    assert (items["who"][items["kind"] == QUOTATION] == named.items["who"][named.items["kind"] == QUOTATION]).all()
    assert np.isin(pieces[items["first"][items["person"] == stranger]], [strangers.THE, strangers.A]).all()
    by_noun = (items["kind"] == NOUN) & (items["who"] == stranger)
    assert (
        stranger in inputs(window)[1]
        or np.isin(pieces[items["first"][by_noun] - 1], [strangers.THE, strangers.A]).any()
    )


def test_labelled_scenes_are_found_by_their_words(analysed, tmp_path):
    tables = analysed('"Yes," said Ruth.\n\nGiles came in.\n\n"Is she up?"\n\n"Yes," said Ruth.\n\n"Who knows?"')
    labels = "@ Is she up?\nIs she = Giles; to: Ruth; she: -\nYes, = Ruth|Giles\nWho knows? = -\n"
    (tmp_path / "mill.txt").write_text(labels, "utf-8")
    level, number = write_script(tables), tables["characters"]["name"].to_list().index
    answers, kinds = scenes.answers(tmp_path / "mill.txt", tables, level), level.script.items["kind"]
    who, addressed, ruth, giles = answers.who, answers.to, number("Ruth"), number("Giles")
    assert who[kinds == QUOTATION, :2].tolist() == [[-2, -2], [giles, -2], [ruth, giles], [-1, -2]]
    assert addressed[kinds == QUOTATION, 0].tolist() == [-2, ruth, -2, -2]
    assert who[kinds == PRONOUN, 0].tolist() == [-1]


def test_a_lesson_makes_one_person_of_a_parted_one(analysed, tmp_path):
    tables = analysed('"Come," said Ruth.\n\n"No," said Giles.\n\n"Do," said Hester.\n\n"Why?" he asked.')
    labels = "= Ruth|Hester\n@ Come,\nCome, = Ruth; to: Giles\nDo, = Ruth\nWhy? = Giles; to: -; also: Ruth\n"
    (tmp_path / "mill.txt").write_text(labels, "utf-8")
    example = lesson.from_lesson(tmp_path / "mill.txt", tables, teacher.from_unlabelled(linker.load(), tables))
    ruth, giles, hester = map(tables["characters"]["name"].to_list().index, ("Ruth", "Giles", "Hester"))
    items = example.script.items
    assert example.identity[[ruth, giles, hester]].tolist() == [ruth, giles, ruth]
    assert items["who"][items["kind"] == QUOTATION].tolist() == [ruth, -2, ruth, giles]
    assert items["who"][items["kind"] == PRONOUN].tolist() == [giles]
    assert items["addressees"][items["kind"] == QUOTATION][-1, :2].tolist() == [-1, ruth]
