"""Every figure of the tutorial in the column, slide and dark styles. test_notebooks.py checks the paper style."""

import pytest

from support.tutorial import LOOKS, NOTEBOOKS, run_all

pytestmark = pytest.mark.styles


@pytest.mark.parametrize("number", NOTEBOOKS)
def test_figures_in_the_other_looks(number):
    result = run_all(number, looks=tuple(LOOKS))
    for look in LOOKS:
        drawn = result.looks[look]
        assert drawn.faults == [], look
        assert list(drawn.sizes) == list(result.sizes), look
        for name, (width, height) in drawn.sizes.items():
            if look == "slide":
                assert width / height == pytest.approx(16 / 9), (look, name)
            else:
                assert width in ((3.3, 6.25) if look == "column" else (6.25,)) and height <= 8.8, (look, name)
