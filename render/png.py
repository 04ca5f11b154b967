"""Writes a picture with a palette as a PNG.

Pillow holds the GIL while it compresses, which stalls the bot's event loop. ISA-L does not, and it
takes a fifth of `zlib`'s time for the same size.
"""

import struct
from typing import TypeAlias

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image

Scanlines: TypeAlias = NDArray[np.uint8]
"""Rows of palette indices as a PNG stores them, each after a 0 that means "no filter"."""

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BITS_INDEXED = bytes([8, 3, 0, 0, 0])


def scanlines(picture: Image.Image) -> Scanlines:
    return np.asarray(picture.crop((-1, 0, *picture.size)))


def encode(rows: Scanlines, palette: Image.Image) -> bytes:
    height, width = rows[:, 1:].shape
    chunks = {
        b"IHDR": struct.pack(">II", width, height) + _EIGHT_BITS_INDEXED,
        b"PLTE": bytes(palette.getpalette() or ()),
        b"IDAT": isal_zlib.compress(rows.data),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(map(_chunk, chunks, chunks.values()))


def _chunk(name: bytes, data: bytes) -> bytes:
    checksum = isal_zlib.crc32(name + data)
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", checksum)
