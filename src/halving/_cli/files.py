"""Where the tutorial's files are, and how to write files so that a full disk leaves none half written."""

from collections.abc import Iterable, Mapping
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the notebooks, and an editable install uses the checkout's.
TUTORIAL = PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent.parent / "notebooks"


def put_files(folder: Path, contents: Mapping[str, bytes], *, remove: Iterable[str] = ()) -> None:
    """Write each file beside its place, and only then remove some others and move the new ones in.

    On Windows, a file that came from a temporary folder would stay private to its owner.
    """
    folder.mkdir(parents=True, exist_ok=True)
    parts = {name: folder / f".{name}.part" for name in contents}
    try:
        for name, part in parts.items():
            part.unlink(missing_ok=True)
            part.write_bytes(contents[name])
        for name in remove:  # first, since where file names ignore case, the old Foo.svg is the new foo.svg
            (folder / name).unlink()
        for name, part in parts.items():
            part.replace(folder / name)
    finally:
        for part in parts.values():
            part.unlink(missing_ok=True)
