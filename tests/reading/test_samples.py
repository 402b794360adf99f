"""Each sample file gives the board or list in results.json.

A case's `options` are passed at once. If it has `choices`, the file is ambiguous, and its refusal must offer them.
Under frames/, the options are for pandas.read_csv, except `columns`.
"""

import json
from pathlib import Path

import pandas as pd
import pytest

import halving
from support.pasting import choices, refusal

pytestmark = pytest.mark.filterwarnings("ignore::halving.Notice")

SAMPLES = Path(__file__).with_name("samples")
CASES = json.loads((SAMPLES / "results.json").read_bytes())


def read_frame(path, columns=None, **options):
    return halving.Board.from_frame(pd.read_csv(path, **options), columns=columns)


READERS = {"boards": halving.read_board, "words": halving.read_words, "frames": read_frame}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_sample(case):
    path, options = SAMPLES / case["file"], case["options"]
    read = READERS[path.parent.name]
    if "refused" in case:
        assert case["refused"] in refusal(read, path, **options)
        return
    for choice in case.get("choices", []):
        assert choice in choices(refusal(read, path, **options))
        columns = {**options.get("columns", {}), **choice.get("columns", {})}
        options = options | choice | ({"columns": columns} if columns else {})
    result = read(path, **options)
    if "words" in case:
        assert [(word, str(count)) for word, count in result.items()] == list(case["words"].items())
    else:
        answers = [(question, "".join(map(str, yes))) for question, yes in result.to_frame().astype(int).items()]
        assert (list(result.names), answers) == (case["names"], list(case["questions"].items()))
        assert list(map(str, result.weights.values())) == case.get("weights", ["1"] * len(result.names))


def test_every_sample_has_a_result():
    assert {path.relative_to(SAMPLES).as_posix() for path in SAMPLES.glob("*/*")} == {case["file"] for case in CASES}
