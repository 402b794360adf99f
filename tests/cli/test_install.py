"""Install the package away from the checkout, as its readers do. Run with `pytest -m install`."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
import urllib.request
import zipfile

import pytest

from support.lab_server import running_lab
from support.tutorial import NOTEBOOKS, ROOT, stored_text

pytestmark = pytest.mark.install


def call(*command, cwd):
    subprocess.run(list(map(str, command)), cwd=cwd, check=True)


def stored_digests():
    return dict(re.findall(r"<Figure (\S+) (\w+)>", "\n".join(map(stored_text, NOTEBOOKS))))


def exported_digests(folder, *options):
    """Run the installed tutorial with the environment in `folder`."""
    call(folder / "env/bin/halving", "figures", "--format", "svg", *options, cwd=folder)
    figures = json.loads((folder / "figures/.halving-figures.json").read_bytes())["figures"]
    return {name: entry["digest"] for name, entry in figures.items()}


def test_the_wheel_on_the_lowest_versions_and_a_git_url(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # or every kernel would compile its libraries anew
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lowest = [spec.partition(",")[0].replace(">=", "==") for spec in project["dependencies"]]
    python = tmp_path / "env/bin/python"
    call(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    call(python, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    files = zipfile.ZipFile(wheel).namelist()
    carried = {name.removeprefix("halving/notebooks/") for name in files if "notebooks/" in name}
    assert carried == {"example_board.csv", "nbval_history.txt", *(path.name for path in NOTEBOOKS.values())}
    for suffix in "py", "pyi", "csv", "toml", "mplstyle", "js", "css":
        sources = {path.relative_to(ROOT / "src").as_posix() for path in ROOT.glob(f"src/halving/**/*.{suffix}")}
        assert sources and sources <= set(files)

    call(python, "-m", "pip", "install", "--quiet", "--no-compile", wheel, *lowest, cwd=tmp_path)
    assert exported_digests(tmp_path) == stored_digests()
    with running_lab([tmp_path / "env/bin/halving"], tmp_path) as (address, token):
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"{address}api/kernelspecs?token={token}") as reply:
            assert "ipykernel_launcher" in json.load(reply)["kernelspecs"]["python3"]["spec"]["argv"]
    assert {path.name for path in (tmp_path / "notebooks").iterdir()} == carried

    call(python, "-m", "pip", "uninstall", "--quiet", "--yes", "halving", cwd=tmp_path)
    call(python, "-m", "pip", "install", "--quiet", f"git+{ROOT.as_uri()}", cwd=tmp_path)
    first = tmp_path / "notebooks" / NOTEBOOKS["01"].name
    shutil.rmtree(tmp_path / "figures")
    shown = re.findall(r"<Figure (\S+)", stored_text("01"))
    assert shown and list(exported_digests(tmp_path, first, "--style", "column", "--dark")) == shown
    handout = "--to", "html", "--output-dir", ".", "--Exporter.preprocessors", "halving.handout.OpenAnswers"
    call(tmp_path / "env/bin/python", "-m", "nbconvert", NOTEBOOKS["01"], *handout, cwd=tmp_path)
    assert "<details open" in (tmp_path / f"{NOTEBOOKS['01'].stem}.html").read_text(encoding="utf-8")
