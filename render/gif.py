"""An animated GIF, written as it is drawn. Pillow's own `save` keeps every frame in memory."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from render.palette import to_palette

_TRANSPARENT = 255
_KEEP_FRAME = 1
_TRAILER = b";"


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
    shown = np.full(first.patch.size[::-1], _TRANSPARENT, np.uint8)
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


def _changes(shown: NDArray[np.uint8], frame: Frame, palette: Image.Image) -> Frame:
    """Cut a frame down to the pixels that differ from the indices in `shown`, and update those."""
    (left, top), (width, height) = frame.corner, frame.patch.size
    before = shown[top : top + height, left : left + width]
    after = np.asarray(to_palette(frame.patch, palette))
    changed = after != before
    before[:] = after
    box = Image.fromarray(changed).getbbox() or (0, 0, 1, 1)
    patch = Image.fromarray(np.where(changed, after, _TRANSPARENT)).crop(box)
    return Frame(patch, frame.milliseconds, (left + box[0], top + box[1]))
