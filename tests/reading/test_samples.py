"""Files that a release read must read the same for good.

Each results.json holds what its release gave for each file, so never regenerate it from today's package. The options
of a file under frames/ are for pandas.read_csv, except `columns`.
"""

import json
import re
from pathlib import Path

import pytest

import record_release as record

FOLDERS = sorted(Path(__file__).parent.glob("samples/*"))
CASES = {folder: json.loads((folder / "results.json").read_bytes()) for folder in FOLDERS}
# These read the same, but now with one more notice: of a code page, a giveaway, a weight, a guess at the counts, or a
# sheet or a column that is left out.
NEW_NOTICES = re.compile(
    "1.0/.*(cp1252|weight_is_an_attribute|names_before_other_names|/rising_counts|counts_by_another_name|unknown_header)"
    "|1.0/.*xlsx_named_csv|1.1/.*(corpus|glossary|numbers_in_words.txt count_column)"
)


def label(folder, case):
    return f"{folder.parent.name}/{case['file']}"


def in_order(value):
    return list(value.items()) if isinstance(value, dict) else value


@pytest.mark.parametrize("folder, case", [pytest.param(f, c, id=label(f, c)) for f in FOLDERS for c in CASES[f]])
def test_a_file_reads_as_it_did(folder, case):
    if "refused" in case:
        with pytest.raises(ValueError, match=case["refused"]):
            record.reading(folder, case)
        return
    today = record.reading(folder, case)
    for key in case.keys() - {"file", "options", "notices"}:
        assert in_order(today[key]) == in_order(case[key]), key
    call = " ".join([label(folder, case), *case["options"]])
    assert today["notices"] == case["notices"] + bool(NEW_NOTICES.search(call))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.parent.name)
def test_every_file_has_a_result(folder):
    files = {path.relative_to(folder).as_posix() for path in folder.glob("*/*")}
    assert files == {case["file"] for case in CASES[folder]}
