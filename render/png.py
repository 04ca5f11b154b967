"""Writes a picture with a palette as a PNG.

Pillow holds the GIL while it compresses, which stalls the bot's event loop. `zlib` does not.
"""

import struct
import zlib

import numpy as np
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BITS_INDEXED = bytes([8, 3, 0, 0, 0])


def encode(picture: Image.Image) -> bytes:
    rows = np.pad(np.asarray(picture), ((0, 0), (1, 0)))  # each begins with 0, for no filter
    chunks = {
        b"IHDR": struct.pack(">II", *picture.size) + _EIGHT_BITS_INDEXED,
        b"PLTE": bytes(picture.getpalette() or ()),
        b"IDAT": zlib.compress(rows.data, level=2),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(map(_chunk, chunks, chunks.values()))


def _chunk(name: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
