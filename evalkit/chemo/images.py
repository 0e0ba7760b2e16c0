"""Figures as a model should see them: upright, on white, and no larger than providers accept."""

import base64
import io
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from evalkit import limits
from evalkit.errors import InputError
from evalkit.files import read_bytes

if TYPE_CHECKING:
    from PIL.Image import Image

LONGEST_SIDE = 2000
_MOST_PNG_BYTES = 3_000_000  # some providers refuse an image above 5 MB, after base64
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")


def image_fault(path: Path) -> str | None:
    """Why the image cannot be sent, as the end of a sentence, or None."""
    try:
        _decode(path)
    except InputError as error:
        return str(error)
    return None


def flattened(path: Path) -> "Image":
    """The image in RGB. What was transparent is white, or it could reach a model as black on black."""
    from PIL import Image

    try:
        image = _decode(path)
    except InputError as error:
        raise InputError(f"the image {path} {error}") from None
    if image.mode.startswith("I"):  # 16-bit grey, which a plain conversion clips to white
        image = image.convert("I").point(lambda level: level / 257)
    scale = min(LONGEST_SIDE / max(image.size), 1)
    size = max(round(image.width * scale), 1), max(round(image.height * scale), 1)
    image = image.convert("RGBA").resize(size, Image.Resampling.LANCZOS)
    return Image.alpha_composite(Image.new("RGBA", size, "white"), image).convert("RGB")


def data_url(path: Path) -> str:
    """The flattened image, for a request."""
    status = path.stat() if path.is_file() else None
    return _data_url(path, status and (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=64)
def _data_url(path: Path, version: object) -> str:
    image, content, kind = flattened(path), io.BytesIO(), "png"
    image.save(content, kind)
    if content.tell() > _MOST_PNG_BYTES:
        content, kind = io.BytesIO(), "jpeg"
        image.save(content, kind, quality=90)
    return f"data:image/{kind};base64,{base64.b64encode(content.getvalue()).decode()}"


def _decode(path: Path) -> "Image":
    from PIL import Image, ImageOps

    if not path.is_file():
        raise InputError("is missing")
    if path.stat().st_size > limits.IMAGE_BYTES:
        raise InputError(f"is larger than the limit of {limits.IMAGE_BYTES // 1_000_000} MB")
    too_large = InputError(f"has more than the limit of {limits.IMAGE_PIXELS // 1_000_000} million pixels")
    try:
        image = Image.open(io.BytesIO(read_bytes(path)), formats=_FORMATS)
        if image.width * image.height <= limits.IMAGE_PIXELS:
            ImageOps.exif_transpose(image, in_place=True)
            return image
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise InputError(f"is damaged, or is not one of {', '.join(_FORMATS)}") from None
    raise too_large
