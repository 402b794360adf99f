"""A reader's pictures of the faces: find each face's file, and keep a small square copy of its pixels."""

import io
import os
import re
import unicodedata
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from PIL import Image, ImageOps

from halving._checks.messages import Refusal
from halving._checks.names import comparable, match_name
from halving._checks.wording import listed, shown

FilePath = str | os.PathLike[str]

SIDE = 320  # pixels: enough to print a card at 300 dots per inch
FOCUS = (0.5, 0.25)  # a wide picture keeps its middle, and a tall one its upper part, where the head is
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF")
SUFFIXES = (".jpg", ".jpeg", ".jfif", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff")

MOST_MEGABYTES = 100
MOST_MEGAPIXELS = 25
MOST_JPEG_MEGAPIXELS = 120  # more, because a JPEG can be decoded at an eighth of its width

_ACCENT = re.compile(r"[\u0300-\u036f]")  # the mark of an "á", once that is split into an "a" and a mark
_SEPARATOR = re.compile(r"[_.-]")  # as in "grandpa_bill" or "mary-anne"


def find_files(source: FilePath | Mapping[str, FilePath], names: Sequence[str]) -> tuple[dict[str, Path], list[str]]:
    """Return the file of each face that has one, and the names of a folder's pictures that are of no face."""
    if isinstance(source, Mapping):
        return _files_given(source, names), []
    if not isinstance(source, str | os.PathLike) or source == "":
        example = '"photos", or a mapping such as {"Ada": "ada.jpg"}'
        raise Refusal(f"with_pictures takes a folder, such as {example}, not {shown(source)}.")
    return _files_in(Path(source).expanduser(), names)


def _files_given(paths: Mapping[str, FilePath], names: Sequence[str]) -> dict[str, Path]:
    files: dict[str, Path] = {}
    for name, path in paths.items():
        face = match_name(name, names, "face named")
        if face in files:
            raise Refusal(f"{face!r} is given two pictures. Give each face one.")
        if not isinstance(path, str | os.PathLike):
            raise Refusal(f"The picture of {face!r} must be a file's name, such as 'ada.jpg', not {shown(path)}.")
        files[face] = Path(path).expanduser()
    return files


def _files_in(folder: Path, names: Sequence[str]) -> tuple[dict[str, Path], list[str]]:
    try:
        everything = sorted(file for file in folder.iterdir() if file.is_file() and not file.name.startswith("."))
    except OSError as error:
        advice = "Give the folder that holds the pictures."
        raise Refusal(f"Cannot open the folder {folder.absolute()}: {error.strerror}. {advice}") from None

    spellings = set(map(comparable, names))
    faces_spelt: dict[str, list[str]] = {}
    for name in names:
        faces_spelt.setdefault(_roughly(name), []).append(name)

    files_of: dict[str, list[Path]] = {}
    strays = []
    for file in everything:
        near = faces_spelt.get(_roughly(file.stem), [])
        if comparable(file.stem) in spellings:
            files_of.setdefault(match_name(file.stem, names, "face named"), []).append(file)
        elif len(near) == 1:
            files_of.setdefault(near[0], []).append(file)
        elif _is_picture(file):
            strays.append(file.name)
    return {face: _only_picture(face, files) for face, files in files_of.items()}, strays


def _roughly(name: str) -> str:
    """Return a name without the accents and separators that people drop or swap when they name a file.

    >>> _roughly("Uncle Seán"), _roughly("uncle_sean")
    ('uncle sean', 'uncle sean')
    """
    unaccented = _ACCENT.sub("", unicodedata.normalize("NFKD", name))
    return comparable(_SEPARATOR.sub(" ", unaccented))


def _is_picture(file: Path) -> bool:
    return file.suffix.lower() in SUFFIXES


def _only_picture(face: str, files: list[Path]) -> Path:
    """Return the picture among a face's files. A phone may leave Ada.heic and Ada.mov beside Ada.jpg."""
    pictures = [file for file in files if _is_picture(file)]
    exactly_named = [file for file in pictures if comparable(file.stem) == comparable(face)]
    pictures = exactly_named or pictures
    if len(pictures) > 1:
        both = listed(file.name for file in pictures)
        raise Refusal(f"{face!r} has more than one picture: {both}. Keep one in the folder.")
    return pictures[0] if pictures else files[0]


def small_copy(file: Path) -> bytes:
    """Return a picture as a small, upright, square JPEG that holds nothing but its pixels."""
    try:
        if file.stat().st_size > MOST_MEGABYTES * 10**6:
            raise _too_large(file, f"{MOST_MEGABYTES} MB")
        # Pillow warns of large pictures, for which we have limits, and of flaws in metadata, which we drop.
        with warnings.catch_warnings(action="ignore"), Image.open(file, formats=FORMATS) as picture:
            square = _square(picture, file)
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise _too_large(file, f"{MOST_JPEG_MEGAPIXELS} megapixels") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:  # Pillow raises each of these for a damaged file
        if reason := getattr(error, "strerror", None):
            raise Refusal(f"Cannot open the picture {file.absolute()}: {reason}.") from None
        advice = "Open it in a photo program, and export it as a JPEG or PNG."
        raise Refusal(f"Cannot read {file.name}: it is damaged, or of a kind such as HEIC. {advice}") from None

    blank = Image.new("RGB", square.size, "white")  # a new image has no metadata to pass on
    blank.paste(square, mask=square)
    copy = io.BytesIO()
    blank.save(copy, "JPEG", quality=85, optimize=True)
    return copy.getvalue()


def _too_large(file: Path, limit: str) -> Refusal:
    return Refusal(f"{file.name} is too large: it has over {limit}. Save a smaller copy, about 1,000 pixels wide.")


def _square(picture: Image.Image, file: Path) -> Image.Image:
    """Return an opened picture turned upright, cropped and scaled, in the web's colours with transparency."""
    most = MOST_JPEG_MEGAPIXELS if picture.format in ("JPEG", "MPO") else MOST_MEGAPIXELS  # some phones write MPO
    if picture.width * picture.height > most * 10**6:
        raise _too_large(file, f"{most} megapixels")

    profile = picture.info.get("icc_profile")
    picture.draft(None, (SIDE, SIDE))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I;16"):  # 16 bits of grey, which Pillow would clip to white
        picture = picture.convert("I").point(lambda grey: grey / 256)
    if picture.mode != "RGB" or picture.has_transparency_data:
        picture = picture.convert("RGBA")

    rough = picture.reduce(max(1, min(picture.size) // (2 * SIDE)))  # quick, and it leaves enough for a sharp result
    square = ImageOps.fit(rough, (SIDE, SIDE), Image.Resampling.LANCZOS, centering=FOCUS).convert("RGBA")
    return _in_web_colours(square, profile) if profile else square


def _in_web_colours(square: Image.Image, profile: bytes) -> Image.Image:
    """Convert from a camera's colour profile, without which its colours would look dull."""
    from PIL import ImageCms  # here, since few pictures need it

    with suppress(ImageCms.PyCMSError):  # a profile for grey or for print does not apply to these pixels
        ImageCms.profileToProfile(square, io.BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    return square
