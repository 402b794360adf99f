"""What was written against a release still runs, and what it stored still opens. See releases/record.py."""

import json
import pickle
import shutil
from pathlib import Path

import pytest
from matplotlib.colors import same_color
from releases import record

import halving
from halving import plots
from halving._cli import main

RELEASES = Path(__file__).parent / "releases"
pytestmark = pytest.mark.filterwarnings("ignore::halving.Notice")


@pytest.fixture(params=sorted(path.parent.name for path in RELEASES.glob("*/interface.json")))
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


def breaks(old, new):
    """Return the reasons why a call that suited the old arguments might not suit the new."""
    if old is None or new is None:
        return [] if old == new else ["changed between a value and a function"]
    today = {name: (place, kind, default) for place, (name, kind, default) in enumerate(new)}
    reasons = []
    for place, (name, kind, default) in enumerate(old):
        new_place, new_kind, new_default = today.pop(name, (None, None, None))
        if new_kind != kind or (kind.startswith("POSITIONAL") and new_place != place):
            reasons.append(f"{name} is gone or has moved")
        elif default not in (None, new_default):
            reasons.append(f"{name} defaults to {new_default}, not {default}")
    needed = [name for name, (_, kind, default) in today.items() if default is None and not kind.startswith("VAR")]
    return reasons + [f"{name} is new and has no default" for name in needed]


def test_names_and_arguments(release):
    then, now = recorded(release, "interface"), record.interface()
    assert sorted(then.keys() - now.keys()) == []
    from_the_style = [  # None stands for "what the style gives", and the next test holds that to the old value
        "halving.plots.ecdf: color defaults to None, not 'C0'",
        "halving.plots.ecdf: linestyle defaults to None, not '-'",
        "halving.plots.subplots: height defaults to None, not 3.2",
    ]
    changes = sorted(f"{name}: {reason}" for name in then for reason in breaks(then[name], now[name]))
    assert changes == (from_the_style if release == "1.0" else [])


def test_the_package_gains_no_public_name():
    assert sorted(record.interface().keys() - recorded("1.1", "interface").keys()) == []


def test_defaults_that_now_come_from_the_style():
    plots.use_style()
    figure, ax = plots.subplots()
    assert tuple(figure.get_size_inches()) == (6.25, 3.2)
    curve = plots.ecdf(halving.search_distribution(7), ax=ax).lines[0]
    assert same_color(curve.get_color(), "C0") and curve.get_linestyle() == "-"


def test_a_broken_call_would_be_noticed():
    size, secret, rule = old = recorded("1.0", "interface")["halving.search_path"]
    extra = ["extra", "KEYWORD_ONLY", None]
    for new in [secret, size, rule], [size, secret], [size, secret, [*rule[:2], "max"]], [*old, extra], None:
        assert breaks(old, new)


def test_flags(release):
    now = record.flags()
    for flag, then in recorded(release, "flags").items():
        assert now[flag]["default"] == then["default"] and set(now[flag]["choices"]) >= set(then["choices"]), flag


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


def test_a_stored_weighted_board_can_be_solved():
    stored = unpickled("1.1", "used")
    assert halving.optimal_tree(stored["weighted board"]).total == stored["weighted tree"].total


def test_a_figures_folder_with_sources_is_still_ours(tmp_path):
    project, out = (shutil.copytree(RELEASES / "1.1" / name, tmp_path / name) for name in ("project", "figures"))
    analysis = project / "analysis.ipynb"
    analysis.write_bytes(analysis.read_bytes().replace(b"second", b"renamed"))
    assert main(["figures", str(analysis), "--out", str(out), "--format", "svg"]) == 0
    then, now = recorded("1.1", "figures/.halving-figures"), json.loads((out / ".halving-figures.json").read_bytes())
    assert list(now["figures"]) == ["first", "renamed", "third"] and now["figures"]["third"] == then["figures"]["third"]
    assert sorted(file.stem for file in out.glob("*.png")) == ["first", "third"]


@pytest.mark.release
def test_the_notebooks_run_and_say_the_same(release, tmp_path):
    assert main(["figures", str(RELEASES / release / "notebooks"), "--out", str(tmp_path), "--format", "svg"]) == 0
    figures = json.loads((tmp_path / ".halving-figures.json").read_bytes())["figures"]
    assert {name: entry["caption"] for name, entry in figures.items()} == recorded(release, "captions")
