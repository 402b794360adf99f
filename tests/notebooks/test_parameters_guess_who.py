"""What notebooks 04, 06 and 10 share: parameters that are checked at once, and that only the last part follows."""

import ast

import pytest

from support.chapter_parts import NAMES, names_in, parts, refusal
from support.tutorial import cells, is_figure


@pytest.mark.parametrize("number", ["04", "06", "10"])
def test_worked_examples_ignore_the_parameters(number):
    fixed, own = parts(number)
    parameters = names_in(cells(number, tag="parameters"), ast.Store)
    assert parameters and parameters <= names_in(own, ast.Load)
    assert not parameters & names_in(fixed[3:], ast.Load)


@pytest.mark.parametrize("number", ["04", "06", "10"])
def test_every_figure_cell_leaves_a_figure_to_save(number):
    assert all("figure" in names_in([cell], ast.Store) for cell in cells(number) if is_figure(cell))


@pytest.mark.parametrize(
    "number, parameters, cause",
    [
        ("04", {"OPENING": "hat", "WITHOUT_QUESTIONS": ["hat"]}, "hat"),
        ("04", {"OPENING": "hat", "WITHOUT_FACES": NAMES[2:]}, "splits nothing"),
        ("04", {"WITHOUT_FACES": ["Anitta"]}, "Anitta"),
        ("04", {"WITHOUT_QUESTIONS": ["hats"]}, "hats"),
        ("06", {"RULES": "fast"}, "narrow"),
        ("06", {"WITHOUT_FACES": ["Anitta"]}, "Anitta"),
        ("06", {"MY_ANSWERS": {"female": True, "beard": True}}, "No face fits"),
        ("06", {"THEIR_ANSWERS": {"hat": "yes"}}, "True or False"),
        ("06", {"FACES": 1}, "from 2 to 64"),
        ("06", {"FACES": 10**6}, "from 2 to 64"),
        ("10", {"WEIGHTS": {"Anita": -1}}, "Anita"),
        ("10", {"WEIGHTS": {"Nobody": 1}}, "Nobody"),
    ],
)
def test_a_bad_parameter_is_refused_at_once_by_name(number, parameters, cause):
    line = refusal(number, **parameters)
    assert line.startswith(next(iter(parameters))) and cause in line and "\n" not in line
