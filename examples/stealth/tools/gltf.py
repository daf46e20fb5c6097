"""Writes a tree of rigid parts, and clips that move them, as binary glTF."""

import json
import math
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from shapes import ORIGIN, Shape, Vec

Json = dict[str, object]
KEYS = 16  # of a clip
FLOAT, UNSIGNED_BYTE = 5126, 5121


@dataclass
class Part:
    name: str
    shape: Shape
    at: Vec = ORIGIN  # in the parent
    children: list["Part"] = field(default_factory=list)


@dataclass
class Clip:
    """A loop. Each function takes the phase, from 0 to 2 pi."""

    name: str
    seconds: float
    pitches: dict[str, Callable[[float], float]]  # degrees about X, by part
    lift: Callable[[float], float]  # metres that the root rises


def linear(color: int) -> bytes:
    """glTF wants amounts of light, and an alpha."""
    return bytes(round(255 * (part / 255) ** 2.2) for part in color.to_bytes(3, "big")) + b"\xff"


class Writer:
    def __init__(self) -> None:
        self.buffer = bytearray()
        self.lists: dict[str, list[Json]] = {}
        self.nodes: dict[str, int] = {}

    def add(self, kind: str, item: Json) -> int:
        self.lists.setdefault(kind, []).append(item)
        return len(self.lists[kind]) - 1

    def accessor(self, data: bytes, description: Json) -> int:
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)})
        self.buffer += data
        return self.add("accessors", {"bufferView": view, **description})

    def floats(self, rows: Sequence[Sequence[float]]) -> int:
        # Rounded, so that the files do not depend on the last bits of a system's sine.
        rows = [[round(value * 4096) / 4096 for value in row] for row in rows]
        width = len(rows[0])
        return self.accessor(
            b"".join(struct.pack(f"<{width}f", *row) for row in rows),
            {"componentType": FLOAT, "count": len(rows), "type": f"VEC{width}" if width > 1 else "SCALAR",
             "min": [min(column) for column in zip(*rows)], "max": [max(column) for column in zip(*rows)]},
        )

    def part(self, part: Part) -> int:
        node: Json = {"name": part.name, "translation": part.at}
        if part.shape:
            positions = self.floats([corner for triangle in part.shape for corner in triangle.corners])
            colors = self.accessor(
                b"".join(linear(triangle.color) * 3 for triangle in part.shape),
                {"componentType": UNSIGNED_BYTE, "normalized": True, "count": 3 * len(part.shape), "type": "VEC4"},
            )
            attributes = {"POSITION": positions, "COLOR_0": colors}
            node["mesh"] = self.add("meshes", {"primitives": [{"attributes": attributes}]})
        if part.children:
            node["children"] = [self.part(child) for child in part.children]
        self.nodes[part.name] = self.add("nodes", node)
        return self.nodes[part.name]

    def clip(self, clip: Clip, root: Part) -> None:
        phases = [math.tau * key / KEYS for key in range(KEYS + 1)]
        times = self.floats([[clip.seconds * phase / math.tau] for phase in phases])
        x, y, z = root.at
        tracks = [(root.name, "translation", self.floats([(x, y + clip.lift(phase), z) for phase in phases]))]
        for name, pitch in clip.pitches.items():
            halves = [math.radians(pitch(phase)) / 2 for phase in phases]
            tracks.append((name, "rotation", self.floats([(math.sin(half), 0, 0, math.cos(half)) for half in halves])))
        self.add("animations", {
            "name": clip.name,
            "samplers": [{"input": times, "output": values} for _, _, values in tracks],
            "channels": [{"sampler": index, "target": {"node": self.nodes[name], "path": path}}
                         for index, (name, path, _) in enumerate(tracks)],
        })


def glb(root: Part | Shape, clips: Sequence[Clip] = ()) -> bytes:
    root = root if isinstance(root, Part) else Part("Root", root)
    writer = Writer()
    writer.add("scenes", {"nodes": [writer.part(root)]})
    for clip in clips:
        writer.clip(clip, root)
    writer.add("buffers", {"byteLength": len(writer.buffer)})
    text = json.dumps({"asset": {"version": "2.0"}, "scene": 0, **writer.lists}, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(writer.buffer), b"BIN") + writer.buffer
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
