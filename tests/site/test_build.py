"""The parts of the site's build that need neither Sphinx nor a browser: its address, its links and its cache."""

import importlib
import shutil

import pytest

from support.tutorial import NOTEBOOKS, ROOT


@pytest.fixture
def module(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "docs/website")
    return importlib.import_module


@pytest.mark.parametrize(
    "url, repo, expected",
    [
        ("", "", ""),
        ("https://example.org", "", "https://example.org/"),
        ("http://127.0.0.1:8000/~ada/my%20book/", "", "http://127.0.0.1:8000/~ada/my%20book/"),
        ("https://example.org/halving-3.0", "ada/halving", "https://example.org/halving-3.0/"),
        ("", "Ada-L/Halving", "https://ada-l.github.io/Halving/"),
        ("", "Ada/ada.github.io", "https://ada.github.io/"),
    ],
)
def test_an_address(module, url, repo, expected):
    assert module("address").read_address(url, repo) == (expected, repo)


@pytest.mark.parametrize(
    "url",
    ["example.org", "https://", "ftp://example.org", "file:///site"]
    + [f"https://example.org/{end}" for end in ("index.html", "?page=1", "#top", "my book", "a;b", "$HOME", '"', "\n")],
)
def test_a_bad_url_is_refused(module, url):
    with pytest.raises(ValueError, match="URL must be the address of the site's folder"):
        module("address").read_address(url, "")


@pytest.mark.parametrize("repo", ["halving", "https://github.com/ada/halving", "ada/halving.git", "ada/..", "a b/c"])
def test_a_bad_repository_is_refused(module, repo):
    with pytest.raises(ValueError, match="REPO must be the owner and name"):
        module("address").read_address("https://example.org", repo)


@pytest.mark.parametrize(
    "text, on_the_site, published",
    [
        ("[`docs/api.md`](../docs/api.md)", "[](/docs/api.md)", "[`docs/api.md`](URL/docs/api.html)"),
        ("[a](../docs/api.md#b)", "[a](/docs/api.md#b)", "[a](URL/docs/api.html#b)"),
        ("[a](../src/halving/wordle.py)", "[a](/src/halving/wordle_py.md)", "[a](URL/src/halving/wordle_py.html)"),
        (f"[a]({NOTEBOOKS['00'].name})", "[a](/index.ipynb)", "[a](URL/index.html)"),
        ("[a](example_board.csv)", "[a](/notebooks/example_board.csv)", "[a](URL/notebooks/example_board.csv)"),
        ("Go.<!-- on the site: [Play](/play.md) -->", "Go. [Play](/play.md)", None),
        ("[a](https://example.org/b.md), `rules[name](size)`", None, None),
        ("```\n[a](../docs/api.md) <!-- on the site: b -->\n```", None, None),
        ("Write `<!-- on the site: b -->`.", None, None),
    ],
)
def test_where_a_link_leads(module, text, on_the_site, published):
    links = module("links")
    assert links.on_the_site(text, ROOT / "notebooks") == (on_the_site or text)
    assert links.away_from_the_site(text, ROOT / "notebooks", "URL/") == (published or text)


def test_a_comment_redraws_no_dark_figure_but_code_and_styles_do(module, monkeypatch, tmp_path):
    cache = module("cache")
    plots = tmp_path / "src/halving/plots"
    shutil.copytree(ROOT / "src/halving/plots/styles", plots / "styles")
    monkeypatch.setattr(cache, "ROOT", tmp_path)
    monkeypatch.setattr(cache, "_how_plots_are_drawn", cache._how_plots_are_drawn.__wrapped__)

    def with_code(code):
        (plots / "_trees.py").write_text(code, encoding="utf-8")
        return cache.fingerprint("a figure")

    plain = "def gap():\n    return 1"
    first = with_code(plain)
    assert with_code('"""Trees."""\ndef gap():\n    """In ems."""\n\n    return 1  # enough') == first
    assert with_code("def gap():\n    return 2") != first

    dark = plots / "styles/dark.mplstyle"
    dark.write_text(dark.read_text("utf-8") + "# A comment\n", "utf-8")
    assert with_code(plain) == first != cache.fingerprint("another figure")
    dark.write_text(dark.read_text("utf-8") + "hatch.color: red\n", "utf-8")
    assert with_code(plain) != first
