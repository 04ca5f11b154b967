"""An animated GIF, written as it is drawn. Pillow's own `save` keeps every frame in memory."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain
from typing import NamedTuple

from PIL import GifImagePlugin, Image, ImageChops

from render.palette import to_palette

_TRANSPARENT = 255
_KEEP_FRAME = 1
_TRAILER = b";"
_WHERE_ZERO = [255] + [0] * 255


class Frame(NamedTuple):
    patch: Image.Image
    """What to lay over the frames before it. The first patch is the whole picture."""
    milliseconds: int
    corner: tuple[int, int] = (0, 0)

    def halved(self) -> "Frame":
        left, top = self.corner
        return Frame(self.patch.reduce(2), self.milliseconds, (left // 2, top // 2))


def encode_gif(frames: Iterable[Frame], palette: Image.Image, max_bytes: int) -> bytes | None:
    """Encode with up to 255 colours, or give up as soon as the file is too large."""
    file = BytesIO()
    for block in _blocks(iter(frames), palette):
        file.write(block)
        if file.tell() > max_bytes:
            return None
    return file.getvalue()


def _blocks(frames: Iterator[Frame], palette: Image.Image) -> Iterator[bytes]:
    first = next(frames)
    yield from _header(first.patch.size, palette)
    shown = Image.new("RGB", first.patch.size)
    for frame in chain([first], frames):
        patch, milliseconds, corner = _changes(shown, frame, palette)
        yield from GifImagePlugin.getdata(
            patch, corner, duration=milliseconds, transparency=_TRANSPARENT, disposal=_KEEP_FRAME
        )
    yield _TRAILER


def _header(size: tuple[int, int], palette: Image.Image) -> list[bytes]:
    blank = Image.new("P", size)
    blank.putpalette(bytes(palette.getpalette() or []).ljust(3 * 256, b"\0"))
    return GifImagePlugin.getheader(blank, info={"loop": 0})[0]


def _changes(shown: Image.Image, frame: Frame, palette: Image.Image) -> Frame:
    """Paste a frame on `shown`, and return its changed pixels as indices, the rest transparent."""
    patch, milliseconds, (left, top) = frame
    before = shown.crop((left, top, left + patch.width, top + patch.height))
    shown.paste(patch, frame.corner)
    difference = ImageChops.difference(before, patch)
    box = difference.getbbox() or (0, 0, 1, 1)
    indices = to_palette(patch.crop(box), palette)
    indices.paste(_TRANSPARENT, mask=difference.crop(box).convert("L").point(_WHERE_ZERO))
    return Frame(indices, milliseconds, (left + box[0], top + box[1]))
