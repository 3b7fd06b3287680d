import json
import sys

import pytest

import inquit

KEY = "sk-invented-for-this-test"


def options(stub, *more):
    return "--llm", stub.url, "--llm-model", "stub", *more


def first_name(question, instructions):
    name = question.split("- ")[1].split("\n")[0].split(" (")[0]
    if "spans" in instructions:
        return {"spans": [{"sentence": 1, "text": question.split("[1] ")[1][:40].rsplit(" ", 1)[0], "character": name}]}
    return {"characters": [{"character": name} | dict.fromkeys(("N", "C", "I", "A", "DC", "DN"), 2)]}


def test_analyze_labels_spans_and_a_later_run_keeps_them(run, stub, stored_story, monkeypatch):
    monkeypatch.setenv("INQUIT_LLM_KEY", KEY)
    stub.answer = lambda *prompt: first_name(*prompt) | {"echo": KEY}
    result = run("analyze", stored_story, *options(stub))
    assert result.exit_code == 0
    assert result.stderr.index("input tokens") < result.stderr.index("kept")
    assert {request["key"] for request in stub.requests} == {f"Bearer {KEY}"}
    assert KEY not in result.output
    assert not any(KEY.encode() in path.read_bytes() for path in stored_story.rglob("*") if path.is_file())
    sent = len(stub.requests)
    assert run("analyze", stored_story).exit_code == 0
    assert set(inquit.load(stored_story).evidence(component="A")["source"]) == {"llm"}
    assert run("llm", "remove", stored_story).exit_code == 0
    assert set(inquit.load(stored_story).evidence()["source"]) == {"model"}
    assert len(stub.requests) == sent


def test_unusable_answers_exit_1_and_store_nothing_unless_asked(run, stub, folder):
    stub.answer = lambda question, instructions: "no JSON" if "left the mill" in question else {"spans": []}
    result = run("llm", "ask", folder, *options(stub))
    assert result.exit_code == 1
    assert "6 invalid JSON" in result.stderr.splitlines()[-1]
    assert inquit.load(folder).llm_runs().is_empty()
    assert run("llm", "ask", folder, *options(stub, "--llm-partial")).exit_code == 1
    assert inquit.load(folder).llm_runs()["chapters"].to_list() == [[1]]


def test_an_estimate_sends_nothing(run, stub, folder):
    result = run("llm", "ask", folder, *options(stub, "--llm-task", "all-counts", "--llm-estimate"))
    assert (result.exit_code, stub.requests) == (0, [])
    assert "84 requests" in result.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--llm-model", "stub"), "--llm-model needs --llm"),
        (("--llm", "URL"), "--llm needs --llm-model"),
        (("--llm", "URL", "--llm-model", "stub", "--llm-task", "poems"), "no task called 'poems'"),
    ],
)
def test_misuse_is_refused_before_any_work(run, stub, story_file, tmp_path, words, message):
    result = run("analyze", story_file, "-o", tmp_path / "out", *(stub.url if w == "URL" else w for w in words))
    assert (result.exit_code, (tmp_path / "out").exists()) == (2, False)
    assert message in result.stderr


def test_the_missing_extra_is_named(run, stub, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    monkeypatch.delitem(sys.modules, "inquit.llm.transport", raising=False)
    result = run("llm", "ask", folder, *options(stub))
    assert result.exit_code == 1
    assert "[llm]" in result.stderr


def test_evaluate_sets_the_engines_side_by_side(run, stub, story, tmp_path):
    data, name = tmp_path / "weir", story.characters["name"][0]
    data.mkdir()
    (data / "text.txt").write_text(story.text, encoding="utf-8")
    (data / "gold.csv").write_text(f"chapter,character,N,C,I,A,DC,DN\n1,{name},2,2,2,2,2,5\n", encoding="utf-8")
    stub.answer = first_name
    tasks = ("--llm-task", "spans", "--llm-task", "counts")
    result = run("evaluate", "significance", data, "--chapters", "all", "--format", "json", *options(stub, *tasks))
    pooled = {row["system"]: row for row in json.loads(result.stdout) if row["component"] == "All"}
    assert list(pooled) == ["inquit", "zeros", "llm-spans", "llm-counts"]
    assert (pooled["llm-counts"]["mae"], pooled["inquit"]["input_ratio"]) == (0.5, None)
    assert pooled["llm-spans"]["input_ratio"] == pytest.approx(6 * pooled["llm-counts"]["input_ratio"])
    assert len(stub.requests) == 7
