"""`halving lab`."""

import json
import os
import re
import sys
import urllib.request
from pathlib import Path

import pytest
from tornado.ioloop import IOLoop
from tornado.websocket import websocket_connect

import halving
from halving._cli import main
from halving._cli.tutorial import copy_tutorial
from support.lab_server import running_lab
from support.tutorial import NOTEBOOKS, ROOT

COPIES = {path.name for path in ROOT.glob("notebooks/[!._]*")} | {"docs", "src"}


def test_lab_keeps_edits_and_restores_what_is_missing(tmp_path, capsys):
    first = copy_tutorial(tmp_path)
    first.write_bytes(b"my notes")
    (tmp_path / "example_board.csv").unlink()
    assert copy_tutorial(tmp_path).read_bytes() == b"my notes"
    assert set(os.listdir(tmp_path)) == COPIES
    assert capsys.readouterr().err == "Kept your 00_start_here.ipynb. Move a file away to get a fresh one.\n"


def test_copies_are_staged_beside_their_places(tmp_path, monkeypatch):
    """On Windows, a file that was moved out of a temporary folder could be read only by its owner."""
    moves, move = set(), os.replace
    monkeypatch.setattr(os, "replace", lambda part, place: moves.add(part.parent == place.parent) or move(part, place))
    copy_tutorial(tmp_path)
    assert moves == {True}


def test_a_full_disk_leaves_no_half_notebook(tmp_path, capsys):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (NOTEBOOKS["04"].stat().st_size // 2, limits[1]))
    try:
        with pytest.raises(OSError):
            copy_tutorial(tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert os.listdir(tmp_path) == []
    copy_tutorial(tmp_path)
    assert all(json.loads((tmp_path / path.name).read_bytes()) for path in NOTEBOOKS.values())
    assert capsys.readouterr().err == ""


@pytest.fixture
def launched(tmp_path, monkeypatch):
    """Stand in for JupyterLab's server, and give the arguments that it was started with."""
    arguments = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", arguments.extend)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.chdir(tmp_path)
    return arguments


@pytest.mark.parametrize(
    "arguments, folder, options",
    [
        ("--port 8890", "halving-notebooks", "--port 8890"),
        ("--port 8890 mine --ip 127.0.0.1", "mine", "--port 8890 --ip 127.0.0.1"),
        ("--no-browser mine", "mine", "--no-browser"),
        ("-y mine --ServerApp.port 8890", "mine", "-y --ServerApp.port 8890"),
        ("workspace --port-retries 0", "workspace", "--port-retries 0"),
        ("--port=8890 8891", "8891", "--port=8890"),
        ("--browser firefox --debug", "halving-notebooks", "--browser firefox --debug"),
    ],
)
def test_an_options_value_is_not_the_folder(tmp_path, launched, arguments, folder, options):
    assert main(["lab", *arguments.split()]) == 0
    assert Path.cwd() == tmp_path / folder and set(os.listdir()) == COPIES
    assert launched[0] == str(tmp_path / folder / "00_start_here.ipynb") and " ".join(launched).endswith(f" {options}")
    assert folder not in launched


@pytest.mark.parametrize(
    "arguments, top, opened",
    [
        ("--notebook-dir=other", "other", "00_start_here.ipynb"),
        ("--ServerApp.root_dir other", "other", "00_start_here.ipynb"),
        ("other/mine --notebook-dir other", "other", "mine/00_start_here.ipynb"),
        ("04_guess_who.ipynb", "halving-notebooks", "04_guess_who.ipynb"),
        ("mine/04_guess_who.ipynb", "mine", "04_guess_who.ipynb"),
    ],
)
def test_it_opens_what_was_named(tmp_path, launched, arguments, top, opened):
    assert main(["lab", *arguments.split()]) == 0
    assert launched[0] == str(tmp_path / top / opened) and set(os.listdir(Path(launched[0]).parent)) == COPIES
    assert f"--LabApp.default_url=/lab/tree/{opened}" in launched
    assert f"--FileContentsManager.root_dir={tmp_path / top}" in launched


def test_a_readers_own_notebook_gets_no_copies_beside_it(tmp_path, launched, write):
    own = write("{}", "my notes.ipynb")
    assert main(["lab", own.name]) == 0
    assert launched[0] == str(own) and os.listdir(tmp_path) == [own.name]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("04_gess_who.ipynb", "Did you mean '04_guess_who.ipynb'?"),
        ("mine --notebook-dir=other", "mine is outside other"),
        ("my folder", "Name one folder or notebook, not my and folder."),
    ],
)
def test_a_name_that_cannot_be_opened(tmp_path, launched, capsys, arguments, message):
    assert main(["lab", *arguments.split()]) == 1
    assert message in capsys.readouterr().err and not launched and os.listdir(tmp_path) == []


def test_a_checkout_is_served_from_its_top_and_gets_no_copies(launched):
    before = set(os.listdir(ROOT / "notebooks"))
    assert main(["lab", str(ROOT / "notebooks")]) == 0
    assert f"--ServerApp.root_dir={ROOT}" in launched and set(os.listdir(ROOT / "notebooks")) == before


def test_the_manual_and_the_source_come_along_with_no_dead_link(tmp_path):
    copy_tutorial(tmp_path)
    pages = {page: page.read_text(encoding="utf-8") for page in tmp_path.rglob("*.md")}
    links = [page.parent / link for page, text in pages.items() for link in re.findall(r"\]\((?!http)([^)#]+)", text)]
    assert tmp_path / "docs/../13_halving_at_work.ipynb" in links and [x for x in links if not x.exists()] == []
    solver = "src/halving/guesswho/solver.py"
    assert (tmp_path / solver).read_bytes() == (ROOT / solver).read_bytes()


def test_an_example_is_found_anywhere_and_a_readers_own_file_wins(tmp_path, monkeypatch, write):
    monkeypatch.chdir(tmp_path)
    assert halving.locate("example_board.csv") == ROOT / "notebooks/example_board.csv"
    assert [halving.locate(other) for other in ("mine.csv", "data/example_board.csv", None)] == [
        "mine.csv",
        "data/example_board.csv",
        None,
    ]
    write("name,hat\nAda,yes\nBo,no\n", "example_board.csv")
    assert halving.read_board(halving.locate("example_board.csv")).names == ("Ada", "Bo")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="types into a POSIX shell")
def test_the_readers_root_dir_and_the_terminals_path(tmp_path):
    (tmp_path / "JUPYTER_CONFIG_DIR").mkdir()
    elsewhere = dict.fromkeys(["root_dir", "preferred_dir"], str(tmp_path / "elsewhere"))
    configuration = json.dumps({"ServerApp": elsewhere, "FileContentsManager": elsewhere})
    (tmp_path / "JUPYTER_CONFIG_DIR/jupyter_server_config.json").write_text(configuration, encoding="utf-8")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with running_lab([sys.executable, "-m", "halving"], tmp_path) as (address, token):
        with direct.open(f"{address}api/contents?token={token}") as reply:
            assert {file["name"] for file in json.load(reply)["content"]} == COPIES
        direct.open(f"{address}api/terminals?token={token}", data=b"{}").close()

        async def type_in_the_terminal():
            terminal = await websocket_connect(f"ws{address[4:]}terminals/websocket/1?token={token}")
            terminal.write_message(json.dumps(["stdin", "command -v halving > found; exit\r"]))
            while "disconnect" not in (await terminal.read_message() or "disconnect"):
                pass
            terminal.close()

        loop = IOLoop(make_current=False)
        loop.run_sync(type_in_the_terminal, timeout=60)
        loop.close()
    found = (tmp_path / "notebooks/found").read_text(encoding="utf-8")
    assert found.strip() == str(Path(sys.executable).with_name("halving"))
