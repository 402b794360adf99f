"""Install the package away from the checkout, as its readers do. Run with `pytest -m install`."""

import json
import re
import shutil
import subprocess
import sys
import threading
import tomllib
import urllib.request
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urldefrag, urljoin

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from halving._cli.tutorial import copy_tutorial
from support.environments import Environment
from support.lab_server import running_lab
from support.tutorial import NOTEBOOKS, ROOT, stored_text

pytestmark = pytest.mark.install

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
WHEEL = f"halving-{PROJECT['version']}-py3-none-any.whl"
FIGURE = re.compile(r"<Figure (\S+) (\w+)>")  # <Figure three_trees 5f0c2a91b7de>
# What Colab has of our dependencies and of Jupyter, from pip-freeze.txt in github.com/googlecolab/backend-info.
COLAB = """
    chardet==5.2.0 ipykernel==6.17.1 ipython==7.34.0 ipywidgets==7.7.1 jinja2==3.1.6 jupyter_client==7.4.9
    jupyter_core==5.9.1 jupyter_server==2.20.0 lazy-loader==0.6 matplotlib==3.10.0 nbclient==0.10.4 nbconvert==7.17.2
    nbformat==5.11.1 notebook==6.5.7 numpy==2.1.3 openpyxl==3.1.5 pandas==2.2.3 pillow==11.3.0 pyzmq==27.0.2
    requests==2.32.4 scipy==1.16.3 setuptools==80.10.2 tabulate==0.9.0 tornado==6.6 tqdm==4.67.3 traitlets==5.7.1
""".split()  # noqa: SIM905
BUILD_ELSEWHERE = "import build, pathlib, sys; build.SITE = pathlib.Path(sys.argv.pop()); sys.exit(build.main())"


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    """Build the site for an address on this machine, and serve it there."""
    top = tmp_path_factory.mktemp("served")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=top)) as server:
        url = f"http://127.0.0.1:{server.server_port}/book"
        command = [sys.executable, "-c", BUILD_ELSEWHERE, "--url", url, "--repo", "ada/halving", top / "book"]
        subprocess.run(command, cwd=ROOT / "docs/website", check=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"{url}/"
        server.shutdown()


def fetch(url):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(url) as reply:
        return reply.read()


def page_of(url, number):
    return f"{url}index.html" if number == "00" else f"{url}notebooks/{NOTEBOOKS[number].stem}.html"


def saved_notebook(url, number):
    """Follow a chapter's link to its notebook."""
    link = re.search(r'href="([^"]+)">Download this notebook', fetch(page_of(url, number)).decode())[1]
    return nbformat.reads(fetch(urljoin(page_of(url, number), link)).decode(), as_version=4)


def new_folder(folder):
    folder.mkdir()
    return folder


def figures_in(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return FIGURE.findall("\n".join(output.get("data", {}).get("text/plain", "") for output in outputs))


def run_alone(environment, notebook, number, folder):
    """Run a saved notebook in an empty folder, and check that it draws what the book shows."""
    for cell in notebook.cells:
        cell.get("outputs", []).clear()
    environment.run(notebook, new_folder(folder))
    assert figures_in(notebook) == FIGURE.findall(stored_text(number)) != []


def exported_digests(environment, folder, *options):
    environment.call("-m", "halving", "figures", "--format", "svg", *options, cwd=folder)
    figures = json.loads((folder / "figures/.halving-figures.json").read_bytes())["figures"]
    return {name: entry["digest"] for name, entry in figures.items()}


def files_in(folder):
    return {file.relative_to(folder) for file in folder.rglob("*") if file.is_file()}


def test_each_published_chapter_links_to_colab_and_binder_and_its_notebook_links_back(url):
    for number, path in NOTEBOOKS.items():
        page = fetch(page_of(url, number)).decode()
        colab = f"https://colab.research.google.com/github/ada/halving/blob/published-notebooks/notebooks/{path.name}"
        binder = f"https://mybinder.org/v2/gh/ada/halving/HEAD?labpath=notebooks%2F{path.name}"
        assert f'"{colab}">Open in Colab' in page and f'"{binder}">Open in Binder' in page

        notebook = nbformat.reads(fetch(f"{url}notebooks/{path.name}").decode(), as_version=4)
        nbformat.validate(notebook)
        assert re.findall(r"pip install .*", notebook.cells[0].source) == [f"pip install --quiet {url}{WHEEL}"]
        original = nbformat.read(path, as_version=4)
        code = [[cell for cell in each.cells if cell.cell_type == "code"] for each in (notebook, original)]
        assert code[0][1:] == code[1] and not any("pip install" in cell.source for cell in code[1])

        prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        in_sight = re.sub(r"(?s)<!--.*?-->|```.*?```", "", prose)
        links = {link for link in re.findall(r"\]\(([^)]+)\)", in_sight) if not link.startswith("https:")}
        assert links and all(link.startswith(url) and fetch(urldefrag(link).url) for link in links)


def test_a_saved_notebook_in_a_bare_environment_and_on_a_hub(url, tmp_path):
    bare = Environment(tmp_path / "env", "ipykernel")
    run_alone(bare, saved_notebook(url, "08"), "08", tmp_path / "first")
    second = saved_notebook(url, "13")
    run_alone(bare, second, "13", tmp_path / "second")
    assert second.cells[0].outputs == []  # this time, pip had nothing to say because it did not run

    # On a hub, pip installs into the reader's home, in a folder that did not exist when the kernel started.
    bare.pip("uninstall", "--yes", "halving")
    settings = bare.folder / "pyvenv.cfg"
    settings.write_text(settings.read_text("utf-8").replace("site-packages = false", "site-packages = true"), "utf-8")
    bare.variables |= {"PIP_USER": "1", "PYTHONUSERBASE": str(tmp_path / "home")}
    (tmp_path / "halving").mkdir()  # and a folder of this name is not the package
    second.cells[1:] = [new_code_cell("import halving\nprint(halving.__file__)")]
    assert bare.run(second, tmp_path).cells[1].outputs[0].text.startswith(str(tmp_path / "home"))


def test_colabs_versions_and_then_the_lowest_and_a_git_url(url, tmp_path):
    environment = Environment(tmp_path / "env", *COLAB)
    check_colab(environment, url, tmp_path)

    lowest = [spec.partition(",")[0].replace(">=", "==") for spec in PROJECT["dependencies"]]
    environment.pip("install", *lowest)
    assert exported_digests(environment, tmp_path) == dict(FIGURE.findall("\n".join(map(stored_text, NOTEBOOKS))))
    check_lab(environment, tmp_path)

    environment.pip("uninstall", "--yes", "halving")
    environment.pip("install", f"git+{ROOT.as_uri()}")
    check_commands(environment, tmp_path)


def check_colab(environment, url, folder):
    before = environment.versions()
    notebook = saved_notebook(url, "08")
    notebook.cells.insert(0, new_code_cell("import chardet, requests\nassert chardet.__version__ == '5.2.0'"))
    notebook.cells.append(new_code_cell("halving.history.read(halving.locate('nbval_history.txt'))"))
    notebook.cells.append(new_code_cell("assert requests.compat.chardet.detect(b'still works')['encoding']"))
    run_alone(environment, notebook, "08", folder / "colab")
    after = environment.versions()
    assert {name for name in before if after[name] != before[name]} == {"chardet"}


def check_lab(environment, folder):
    with running_lab([environment.folder / "bin/halving"], folder) as (address, token):
        kernels = json.loads(fetch(f"{address}api/kernelspecs?token={token}"))["kernelspecs"]
        assert "ipykernel_launcher" in kernels["python3"]["spec"]["argv"]
    from_the_checkout = copy_tutorial(folder / "expected").parent
    assert files_in(folder / "notebooks") == files_in(from_the_checkout)


def check_commands(environment, folder):
    first = folder / "notebooks" / NOTEBOOKS["01"].name
    shutil.rmtree(folder / "figures")
    shown = [name for name, _ in FIGURE.findall(stored_text("01"))]
    assert shown and list(exported_digests(environment, folder, first, "--style", "column", "--dark")) == shown

    handout = "--to", "html", "--output-dir", ".", "--Exporter.preprocessors", "halving.handout.OpenAnswers"
    environment.call("-m", "nbconvert", NOTEBOOKS["01"], *handout, cwd=folder)
    assert "<details open" in (folder / f"{NOTEBOOKS['01'].stem}.html").read_text(encoding="utf-8")


def test_the_wheel_has_every_file_of_the_package(url, tmp_path):
    (tmp_path / WHEEL).write_bytes(fetch(url + WHEEL))
    with zipfile.ZipFile(tmp_path / WHEEL) as wheel:
        carried = set(wheel.namelist())
    for suffix in "py", "pyi", "csv", "json", "toml", "mplstyle", "js", "css":
        sources = {path.relative_to(ROOT / "src").as_posix() for path in ROOT.glob(f"src/halving/**/*.{suffix}")}
        assert sources and sources <= carried
    assert not [name for name in carried if ".ipynb_checkpoints" in name or "website" in name]
