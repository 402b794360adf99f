"""Write several files so that a full disk leaves none of them half written."""

from collections.abc import Iterable, Mapping
from pathlib import Path


def part_of(file: Path) -> Path:
    """Return where a file's new content waits until it is whole.

    That is beside the file, because on Windows one that came from a temporary folder would stay private to its owner.
    """
    return file.with_name(f".{file.name}.part")


def put_files(folder: Path, contents: Mapping[str, bytes], *, remove: Iterable[str] = ()) -> None:
    """Write each file's part, and only then remove some other files and move the parts into place, in order.

    If the moving is cut short, the remaining parts stay, so that a later run can tell and finish it.
    """
    files = {folder / name: content for name, content in contents.items()}
    try:
        for file, content in files.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            part_of(file).unlink(missing_ok=True)
            part_of(file).write_bytes(content)
    except BaseException:
        for part in filter(Path.is_file, map(part_of, files)):
            part.unlink()
        raise

    for name in remove:  # first, since where file names ignore case, the old Foo.svg is the new foo.svg
        (folder / name).unlink()
    for file in files:
        part_of(file).replace(file)
