"""Run notebooks, and store their outputs and their exercises' keys: all of the tutorial's, or those named."""

import io
import json
import sys
from base64 import b64decode, b64encode
from pathlib import Path

import nbformat
from PIL import Image

from answer_keys import exercises
from halving._cli.notebooks import NotebookRun
from halving._places import TUTORIAL

ANSWER_KEYS = Path(__file__).resolve().with_name("answer_keys.py")
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def shrink(picture: dict[str, str]) -> None:
    """Store a figure in 256 colours, which looks the same at a third of the size."""
    full = picture["image/png"]
    image = Image.open(io.BytesIO(b64decode(full))).convert("RGB")
    small = io.BytesIO()
    image.quantize(method=Image.Quantize.FASTOCTREE).save(small, "png")
    for kind in picture:
        picture[kind] = picture[kind].replace(full, b64encode(small.getvalue()).decode("ascii"))


def run_with_solutions(path: Path) -> nbformat.NotebookNode:
    """Run a notebook. Its solutions run just before the first work cell, whose check needs their keys."""
    run = NotebookRun(path)
    cells = run.notebook.cells
    found = exercises(path.name[:2], cells)
    if not found:
        run.execute({})
        return run.notebook

    solver = nbformat.v4.new_code_cell(
        f"import runpy\nrunpy.run_path({str(ANSWER_KEYS)!r})['store']({str(path.resolve())!r}, globals())"
    )
    cells.insert(cells.index(found[0].work), solver)
    run.execute({})
    cells.remove(solver)

    printed = "".join(output.text for output in solver.outputs if output.get("name") == "stdout")
    for exercise, text in zip(found, json.loads(printed.splitlines()[-1]), strict=True):
        exercise.answer.source = text
    for count, cell in enumerate((cell for cell in cells if cell.cell_type == "code"), 1):
        for numbered in cell, *cell.outputs:  # close the gap that the solver's cell left
            if "execution_count" in numbered:
                numbered.execution_count = count
    return run.notebook


def refresh(path: Path) -> None:
    notebook = run_with_solutions(path)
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
