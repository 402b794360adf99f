"""A history's file, as shells save it and as it goes wrong."""

import pytest

from bisecting import line
from halving import Refusal, history

TEXT = "dd44 bb22 cc33\ncc33 aa11\nbb22 aa11\naa11 9999\n"
FORK = {"dd44": ("bb22", "cc33"), "cc33": ("aa11",), "bb22": ("aa11",), "aa11": ("9999",)}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_file_as_any_shell_saves_it(write, encoding):
    assert history.read(write(TEXT.replace("\n", "\r\n"), encoding=encoding)) == FORK
    assert history.read(write("373e9afbe 9573ef007\r\n", encoding=encoding)) == {"373e9afbe": ("9573ef007",)}


@pytest.mark.parametrize("end", ["\r", " \n\n\t", "\N{NO-BREAK SPACE}\n"])
def test_lines_in_any_order_and_case_with_any_ends(write, end):
    assert history.read(write(end.join(["BB22 AA11", *reversed(TEXT.splitlines())]))) == FORK


def test_ids_that_look_like_numbers_or_each_other(write):
    assert history.read(write("1e5 0012\n0012 001234")) == {"1e5": ("0012",), "0012": ("001234",)}


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "is empty.* older commit as GOOD"),
        ("\ufeff \r\n", "is empty"),
        ("aa11 bb22\nbb22 Mend the build", "Line 2 is not just commit ids"),
        ("commit aa11\nAuthor: A", "Line 1 .*rev-list --parents"),
        ("aa11\nbb22", "ends in 2 commits.*--parents"),
        (TEXT.partition("\n")[2], "ends in 2 commits.*whole output"),
        ("aa11 bb22\naa11 cc33", "Line 2 gives aa11 other parents"),
        ("cc33 aa11\naa11 bb22\nbb22 aa11", "its own ancestor"),
        (b"%PDF-1.4\n\x00\xff\x81\x00", "text"),
        ("\n".join(f"{c} {p}" for c, (p,) in line(10_001).items()), "limit is 10,000.*`--first-parent`"),
    ],
    ids=range(10),
)
def test_what_is_not_a_history(write, text, message):
    with pytest.raises(Refusal, match=message):
        history.read(write(text))
