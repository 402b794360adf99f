"""Each sample file gives the board or list in results.json.

A case's `options` are passed at once. If it has `choices`, the file is ambiguous: its refusal's form must offer
them and, filled in with them, read the file at the next try.
Under frames/, the options are for pandas.read_csv, except `columns`. LibreOffice 7.4 saved the files named after it.
"""

import json
from pathlib import Path

import pandas as pd
import pytest

import halving
from support.pasting import filled, refusal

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
    if "choices" in case:
        options = options | filled(refusal(read, path, **options), case["choices"])
    result = read(path, **options)
    if "words" in case:
        assert [(word, str(count)) for word, count in result.items()] == list(case["words"].items())
    else:
        answers = [(question, "".join(map(str, yes))) for question, yes in result.to_frame().astype(int).items()]
        assert (list(result.names), answers) == (case["names"], list(case["questions"].items()))
        assert list(map(str, result.weights.values())) == case.get("weights", ["1"] * len(result.names))


def test_every_sample_has_a_result():
    assert {path.relative_to(SAMPLES).as_posix() for path in SAMPLES.glob("*/*")} == {case["file"] for case in CASES}
