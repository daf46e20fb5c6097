"""The window's icon."""

import math
import struct
import zlib

SIDE = 32
GOLD, NIGHT, WHITE, CLEAR = (255, 214, 77, 255), (20, 18, 50, 255), (255, 255, 255, 255), (0, 0, 0, 0)


def owl(x: float, y: float) -> tuple[int, int, int, int]:
    """The colour of a point of its face, from the middle, with y downwards."""
    eye = math.hypot(abs(x) - 6, y)
    if eye < 5:
        return NIGHT if eye < 2.5 else WHITE
    if 4 < y < 10 - 2 * abs(x):
        return NIGHT
    is_ear = 5 < abs(x) < 13 and -3 - abs(x) < y < 0
    return GOLD if is_ear or math.hypot(x, y - 2) < 13.5 else CLEAR


def icon() -> bytes:
    """An uncompressed PNG, so that every zlib gives the same bytes."""
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    places = [index + 0.5 - SIDE / 2 for index in range(SIDE)]
    rows = b"".join(b"\0" + b"".join(bytes(owl(x, y)) for x in places) for y in places)
    stored = b"\x78\x01\x01" + struct.pack("<HH", len(rows), len(rows) ^ 0xFFFF) + rows
    header = struct.pack(">IIBBBBB", SIDE, SIDE, 8, 6, 0, 0, 0)
    pixels = stored + struct.pack(">I", zlib.adler32(rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
