import numpy as np
import pytest

torch = pytest.importorskip("torch")
pytest.importorskip("onnx")

from inquit.annotate.speakers.scripting import write_script  # noqa: E402
from inquit.runtime.script import QUOTATION  # noqa: E402
from training import loop, parity  # noqa: E402
from training.linker import examples, export, fit  # noqa: E402
from training.tagger import corpora, score  # noqa: E402
from training.tagger import export as tagger_export  # noqa: E402
from training.tagger.network import Tagger  # noqa: E402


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
    network = Tagger()
    blocks = [block for _, block in score.blocks(corpora.labelled(story_file.read_text(encoding="utf-8")[:1500]))]
    tagger_export.export(network, blocks, tmp_path)
    for name in parity.LEAST_AGREEMENT:  # random weights leave many labels nearly tied
        assert parity.tagger_agreement(network, tmp_path / name, blocks) > 0.9


def test_a_run_that_is_stopped_and_resumed_gives_the_same_weights(example, tmp_path, monkeypatch):
    def train(checkpoint):
        return fit.fit(new_linker(example), {"litbank": [example]}, 4, tmp_path / checkpoint, 0, "cpu").state_dict()

    def stop(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(loop, "SAVE_EVERY", 2)
    monkeypatch.setitem(fit.SOURCES, "litbank", (1, 0.5, 0.1))
    whole = train("whole.pt")
    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(loop.log, "info", stop)
        train("resumed.pt")
    assert all(torch.allclose(weight, whole[name], atol=1e-6) for name, weight in train("resumed.pt").items())
    assert not torch.equal(whole["hears.weight"], new_linker(example).hears.weight)
