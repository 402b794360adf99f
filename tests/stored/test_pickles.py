"""What each release pickled opens whole. That release itself wrote its folder, with tools/record_release.py."""

import json
import pickle
from pathlib import Path

import pytest

import halving
import record_release as record

RELEASES = Path(__file__).parent
pytestmark = pytest.mark.filterwarnings("ignore::halving.Notice")


@pytest.fixture(params=["1.0", "1.1", "1.2", "2.0"])
def release(request):
    return request.param


def recorded(release, name):
    return json.loads((RELEASES / release / f"{name}.json").read_bytes())


def unpickled(release, name):
    """Return a release's stored results, having checked that they say what they said then."""
    stored, then = pickle.loads((RELEASES / release / f"{name}.pickle").read_bytes()), recorded(release, "pickled")
    assert stored.keys() == then.keys()
    for label, result in stored.items():
        assert record.facts(result).items() >= then[label].items(), label
    return stored


@pytest.mark.parametrize("state", ["unused", "used"])
def test_pickles(release, state):
    stored, fresh = unpickled(release, state), record.results()
    for label, old in stored.items():
        new = fresh[label]
        assert old == new == pickle.loads(pickle.dumps(old)) and hash(old) == hash(new), label
        assert repr(old) == repr(new), label
        for name in dir(new):  # later releases' names too
            if name[0] != "_" and not callable(value := getattr(new, name)):
                assert getattr(old, name) == value and type(getattr(old, name)) is type(value), (label, name)
    assert halving.optimal_tree(stored["classic board"]) == stored["optimal tree"]
    assert halving.duel(stored["classic board"].after({"hat": True}), rules="guess").first_player_wins > 0
    assert halving.race(stored["optimal tree"], stored["riddle"]).a_fewer > 0.99


def test_pickles_of_an_early_protocol(release):
    stored = unpickled(release, "protocol_1")
    fresh = {label: result for label, result in record.results().items() if label in stored}
    assert stored == fresh == pickle.loads(pickle.dumps(stored))
    assert set(stored.values()) == set(fresh.values())


@pytest.mark.parametrize("release", ["1.1", "1.2", "2.0"])
def test_a_stored_weighted_board_can_be_solved(release):
    stored = unpickled(release, "used")
    assert halving.optimal_tree(stored["weighted board"]).total == stored["weighted tree"].total
