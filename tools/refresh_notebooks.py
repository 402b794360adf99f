"""Run notebooks and store their outputs: all of the tutorial's, or those named."""

import io
import sys
from base64 import b64decode, b64encode
from pathlib import Path

import nbformat
from PIL import Image

from halving._cli.files import TUTORIAL
from halving._cli.notebooks import NotebookRun

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def shrink(picture: dict[str, str]) -> None:
    """Store a figure in 256 colours, which looks the same at a third of the size."""
    full, small = picture["image/png"], io.BytesIO()
    Image.open(io.BytesIO(b64decode(full))).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE).save(small, "png")
    for kind in picture:
        picture[kind] = picture[kind].replace(full, b64encode(small.getvalue()).decode("ascii"))


def refresh(path: Path) -> None:
    run = NotebookRun(path)
    run.execute({})
    notebook = run.notebook
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        kept = {key: cell.metadata[key] for key in ("tags", "numbers") if cell.metadata.get(key)}
        if "hide-input" in kept.get("tags", []):  # the site reads the tag, and JupyterLab this
            kept["jupyter"] = {"source_hidden": True}
        cell.metadata = nbformat.from_dict(kept)
        for output in cell.get("outputs", []):
            # A stored widget has no kernel behind it, and would show as an error.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
            if "image/png" in output.get("data", {}):
                shrink(output.data)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for path in [Path(name) for name in sys.argv[1:]] or sorted(TUTORIAL.glob("*.ipynb")):
        print(path.name, flush=True)
        refresh(path)
