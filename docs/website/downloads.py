"""What a reader needs to run a chapter: its notebook, the files that it reads, the package, and a note on how."""

import json
import subprocess
import sys
from base64 import b64encode
from collections.abc import Iterable
from pathlib import Path

from address import Address
from links import linked_files, page_of
from notebook_copies import for_halving_lab, standing_alone
from repository import NOTEBOOKS, ROOT, VERSION, code_of, copy, path_of, write

WHEEL = f"halving-{VERSION}-py3-none-any.whl"


def _data_files(notebook: Path) -> list[Path]:
    files = filter(Path.is_file, sorted(notebook.parent.iterdir()))
    return [file for file in files if f'"{file.name}"' in code_of(notebook)]


def _ways_to_open(notebook: Path, top: str, address: Address) -> str:
    files = ", ".join(f'<a href="{top}{path_of(file)}" download>{file.name}</a>' for file in _data_files(notebook))
    download = f'<a href="{top}{path_of(notebook)}" download>Download this notebook</a>'
    ways = [f"{download} and its {files}" if files else download]
    if address.repo:
        colab = f'<a href="{address.colab(notebook.name)}">Open in Colab</a>'
        binder = f'<a href="{address.binder(notebook.name)}">Open in Binder</a>'
        ways = [colab, binder, *ways]
    return "\n".join(f'<p class="notebook">{way}</p>' for way in ways)


def _with_nothing_installed(address: Address) -> str:
    """Return what a published site can say, ahead of the way that needs a terminal."""
    hosts = "<p>Colab and Binder run it in your browser. Colab needs a Google account, and Binder keeps no changes.</p>"
    upload = """<p>The downloaded notebook runs by itself in Colab, on a hub or in any Jupyter with Python 3.11 or
newer. Open it there, and run all the cells: the first installs Halving if that is missing.</p>"""
    return (hosts if address.repo else "") + (upload if address.url else "")


def download_note(notebook: Path, top: str, address: Address) -> str:
    """Return the HTML that offers a notebook, and says how to run it."""
    return f"""{_ways_to_open(notebook, top, address)}
<details id="how-to-run"><summary>How to run it</summary>
<p>This page shows the notebook after a run. To change it, as the marked sentences suggest, run it yourself.</p>\
{_with_nothing_installed(address)}
<p>To set up your own computer, you need Python 3.11 or newer. Save the notebook and
<a href="{top}{WHEEL}" download>the Halving package</a> in a new folder, and run there:</p>
<pre class="commands">python -m pip install {WHEEL}
python -m halving lab .</pre>
<p>The second line adds the other chapters, the manual and the source, and opens JupyterLab. If pip refuses, see
<a href="{top}docs/install.html">Running the notebooks</a>.</p>
</details>"""


def write_scripts_that_save(files: Iterable[Path]) -> None:
    """Write, beside each file, the script through which download.js saves it when the site is opened from disk."""
    for file in files:
        content = b64encode(file.read_bytes()).decode("ascii")
        write(file.with_name(f"{file.name}.js"), f'saveFile({json.dumps(file.name)}, "{content}");')


def write_downloads(site: Path, address: Address) -> None:
    """Put the wheel, the notebooks, and the files that those read or link to in the site."""
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", str(site)]
    built = subprocess.run(build, cwd=ROOT, capture_output=True, text=True)
    if built.returncode:
        sys.exit(f"The wheel could not be built.\n{built.stderr}")

    for notebook in NOTEBOOKS:
        text = standing_alone(notebook, address.url, WHEEL) if address.url else for_halving_lab(notebook)
        write(site / path_of(notebook), text)
        copy(_data_files(notebook), site)
        copy([file for file in linked_files(notebook) if not page_of(file)], site)
        write_scripts_that_save(site / path_of(file) for file in [notebook, *_data_files(notebook)])
