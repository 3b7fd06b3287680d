import math

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from inquit.measures import dynamics

REFERENCE_COLUMNS = {
    "emo_std": "variability",
    "emo_mean": "mean",
    "emo_in_home_base": "at_home",
    "emo_avg_dist_home_base": "distance",
    "emo_avg_peak_dist": "peak_distance",
    "emo_avg_disp_length": "length",
    "emo_avg_rise_rate": "rise_rate",
    "emo_avg_recovery_rate": "recovery_rate",
    "emo_avg_home-to-low_rate": "low_rise_rate",
    "emo_avg_low-to-home_rate": "low_recovery_rate",
    "emo_avg_home-to-high_rate": "high_rise_rate",
    "emo_avg_high-to-home_rate": "high_recovery_rate",
}
values = st.lists(st.integers(0, 100), min_size=2, max_size=60).map(lambda cents: np.array(cents) / 100)


@pytest.fixture(scope="module")
def reference(shared):
    """For each speaker: their states, the reference's displacements, and its summary."""
    names = ("narrative_info", "displacement_info", "overall_speaker_info")
    states, runs, summaries = (pl.read_csv(shared("emotion") / "valence" / f"{name}.csv") for name in names)
    return [
        (states.filter(speaker_id=row["speaker_id"]), runs.filter(speaker_id=row["speaker_id"]), row)
        for row in summaries.iter_rows(named=True)
    ]


def test_the_reference_states_have_the_same_places(reference):
    assert len(reference) == 3
    for states, _, _ in reference:
        signs = np.sign(dynamics.distance_from_home(states["speaker_emo_state_value"].to_numpy()))
        assert [("HOME", "HIGH", "LOW")[int(sign)] for sign in signs] == states["speaker_emo_state_position"].to_list()


def test_the_reference_displacements_are_reproduced(reference):
    for states, runs, _ in reference:
        found, high = dynamics.displacements(states["speaker_emo_state_value"].to_numpy())
        assert found.length.tolist() == runs["displacment_length"].to_list()
        assert high.tolist() == (runs["displacement_position"] == "HIGH").to_list()
        for ours, theirs in (("peak_distance", "peak_dist"), ("rise_rate",) * 2, ("recovery_rate",) * 2):
            np.testing.assert_allclose(getattr(found, ours), runs[f"displacement_{theirs}"].to_numpy(), atol=1e-12)


def test_the_reference_summaries_are_reproduced_but_for_their_extra_displacement(reference):
    for states, runs, expected in reference:
        summary = dynamics.summarise(states["speaker_emo_state_value"].to_numpy())
        for theirs, ours in REFERENCE_COLUMNS.items():
            assert summary[ours] == approx(expected[theirs], abs=1e-12), theirs
        ends_at_home = states["speaker_emo_state_position"][-1] == "HOME"
        assert summary["displacements"] == runs.height == expected["emo_number_displacements"] - ends_at_home
        assert summary["high_displacements"] == runs.filter(displacement_position="HIGH").height
        assert summary["low_displacements"] == runs.filter(displacement_position="LOW").height


def test_a_displacement_rises_to_its_peak_and_recovers():
    found = dynamics.Displacements.of(np.array([0, 0.1, 0.2, 0.6, 0.3, 0, 0, 0.4]))
    assert (found.first.tolist(), found.peak.tolist(), found.length.tolist()) == ([1, 7], [3, 7], [4, 1])
    assert (found.rise_rate[0], found.recovery_rate[0]) == approx((0.3, 0.6))
    assert found.summary(8) == approx(
        {"displacements": 2, "peak_distance": 2.8 / 8, "length": 17 / 5, "rise_rate": 0.3, "recovery_rate": 0.6}
    )


def test_an_even_voice_never_leaves_home():
    states = dynamics.rolling_mean(np.full(500, 0.7), 50)
    summary = dynamics.summarise(states)
    assert (summary["displacements"], summary["at_home"], summary["rise_rate"]) == (0, 1, None)
    assert dynamics.summarise_plane(states, states)["area"] == approx(0)


@given(values, st.integers(1, 60))
def test_states_are_the_means_of_their_windows(words, window):
    window = min(window, len(words))
    slow = [words[at : at + window].mean() for at in range(len(words) - window + 1)]
    assert dynamics.rolling_mean(words, window) == approx(slow)


@given(values)
def test_mirroring_the_states_swaps_high_and_low(states):
    summary, mirrored = dynamics.summarise(states), dynamics.summarise(1 - states)
    assert summary["displacements"] == summary["high_displacements"] + summary["low_displacements"]
    assert summary["high_displacements"] == mirrored["low_displacements"]
    assert summary["low_peak_distance"] == approx(mirrored["high_peak_distance"])


def test_the_ellipse_follows_the_states_and_holds_two_thirds_of_them():
    along, across = np.random.default_rng(0).normal(size=(2, 20_000)) * [[0.1], [0.02]]
    base = dynamics.summarise_plane(0.6 + (along - across) / 2**0.5, 0.4 + (along + across) / 2**0.5)
    assert (base["valence"], base["arousal"], base["at_home"]) == approx((0.6, 0.4, 0.683), abs=0.01)
    assert (base["major"], base["minor"], base["angle"]) == approx((0.1515, 0.0303, 45), rel=0.02)
    assert base["area"] == approx(math.pi * base["major"] * base["minor"])
