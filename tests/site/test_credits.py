"""The table of whose data each figure uses."""

import re
import tomllib

from support.tutorial import NOTEBOOKS, ROOT, stored_text

TABLE = tomllib.loads((ROOT / "docs/website/credits.toml").read_text(encoding="utf-8"))


def test_the_table_has_every_figure_and_no_other():
    shown = {name for number in NOTEBOOKS for name in re.findall(r"<Figure (\S+) \w+>", stored_text(number))}
    assert set(TABLE["figures"]) == shown


def test_each_set_of_data_has_a_credit():
    assert {key for keys in TABLE["figures"].values() for key in keys} <= set(TABLE["data"])
