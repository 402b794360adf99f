"""Write one file for a reader, so that a save that fails or is interrupted leaves the earlier file whole."""

import os
from contextlib import suppress
from pathlib import Path

from halving._checks.messages import Refusal


def write_whole(file: Path, content: bytes) -> None:
    """Write a file beside its place, and then move it in. Missing folders are made, and a link is followed.

    A temporary folder would not do: on Windows, a file that came from one stays private to its owner.
    """
    target = Path(os.path.realpath(file))
    part = target.with_name(f".halving-{os.getpid()}.part")
    if os.path.exists(target) and not os.access(target, os.W_OK):
        raise Refusal(f"Cannot write {file}: it is read-only. Choose another name.")

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        part.write_bytes(content)
        if target.exists():
            part.chmod(target.stat().st_mode)  # a private file stays private
        part.replace(target)
    except OSError as error:
        raise Refusal(f"Cannot write {file}: {error.strerror}.") from None
    finally:
        with suppress(OSError):  # there is no part left after a save that went well
            part.unlink()
