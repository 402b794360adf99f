"""`halving lab`."""

import json
import os
import sys
import urllib.request
from pathlib import Path

import pytest
from tornado.ioloop import IOLoop
from tornado.websocket import websocket_connect

from halving._cli import lab, main
from support.lab_server import running_lab
from support.tutorial import NOTEBOOKS, ROOT

COPIES = {path.name for path in ROOT.glob("notebooks/[!.]*.*")}


def test_lab_keeps_edits_and_restores_what_is_missing(tmp_path, capsys):
    first = lab.copy_tutorial(tmp_path)
    first.write_bytes(b"my notes")
    (tmp_path / "example_board.csv").unlink()
    assert lab.copy_tutorial(tmp_path).read_bytes() == b"my notes"
    assert set(os.listdir(tmp_path)) == COPIES
    assert capsys.readouterr().err == "Kept your 00_start_here.ipynb. Move it away to get a fresh one.\n"


def test_copies_are_staged_beside_their_places(tmp_path, monkeypatch):
    """On Windows, a file that was moved out of a temporary folder could be read only by its owner."""
    moves, move = set(), os.replace
    monkeypatch.setattr(os, "replace", lambda part, place: moves.add(Path(part).parent) or move(part, place))
    lab.copy_tutorial(tmp_path)
    assert moves == {tmp_path}


def test_a_full_disk_leaves_no_half_notebook(tmp_path, capsys):
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (NOTEBOOKS["04"].stat().st_size - 1, limits[1]))
    try:
        with pytest.raises(OSError):
            lab.copy_tutorial(tmp_path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert os.listdir(tmp_path) == []
    lab.copy_tutorial(tmp_path)
    assert all((tmp_path / path.name).read_bytes() == path.read_bytes() for path in NOTEBOOKS.values())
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
    assert launched[0] == "00_start_here.ipynb" and " ".join(launched).endswith(f" {options}")
    assert folder not in launched


def test_a_root_folder_on_the_command_line_wins(launched):
    assert main(["lab", "--notebook-dir=.."]) == 0
    assert "--notebook-dir=.." in launched and not any("root_dir" in word for word in launched)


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
