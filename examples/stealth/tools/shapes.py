"""Flat-shaded shapes as lists of coloured triangles. Metres, +Y up, +Z forward; colours are 0xRRGGBB."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

Vec = tuple[float, float, float]
ORIGIN: Vec = (0, 0, 0)


class Triangle(NamedTuple):
    corners: tuple[Vec, ...]  # anticlockwise from outside
    color: int


Shape = list[Triangle]


def face(corners: Sequence[Vec], color: int) -> Shape:
    return [Triangle((corners[0], b, c), color) for b, c in zip(corners[1:], corners[2:])]


def moved(shape: Shape, to: Vec = ORIGIN, degrees: float = 0, scale: Vec = (1, 1, 1)) -> Shape:
    """Scaled, then turned about Y, then moved."""
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))

    def place(corner: Vec) -> Vec:
        x, y, z = (value * factor for value, factor in zip(corner, scale))
        return (to[0] + x * cos + z * sin, to[1] + y, to[2] + z * cos - x * sin)

    return [Triangle(tuple(map(place, corners)), color) for corners, color in shape]


def lathe(profile: Sequence[tuple[float, float]], color: int, at: Vec = ORIGIN, sides: int = 8) -> Shape:
    """A closed solid from (radius, height) pairs, bottom first."""
    angles = [math.tau * (side + 0.5) / sides for side in range(sides)]
    rings = [[(radius * math.sin(a), y, radius * math.cos(a)) for a in angles] for radius, y in profile]
    shape = face(rings[0][::-1], color) + face(rings[-1], color)
    for low, high in zip(rings, rings[1:]):
        for side in range(sides):
            shape += face([low[side - 1], low[side], high[side], high[side - 1]], color)
    return moved([triangle for triangle in shape if len(set(triangle.corners)) == 3], at)


def box(size: Vec, color: int, at: Vec = ORIGIN, taper: float = 1) -> Shape:
    """It stands on `at`, and its top is `taper` times as wide as its bottom."""
    corner = math.sqrt(0.5)
    return moved(lathe([(corner, 0), (corner * taper, 1)], color, sides=4), at, scale=size)


def ball(radius: float, color: int, at: Vec = ORIGIN, sides: int = 8) -> Shape:
    profile = [(0, -1), (0.62, -0.78), (1, -0.2), (0.95, 0.32), (0.58, 0.8), (0, 1)]
    return lathe([(across * radius, up * radius) for across, up in profile], color, at, sides)


def shaded(color: int, factor: float) -> int:
    return int.from_bytes(bytes(min(255, round(part * factor)) for part in color.to_bytes(3, "big")), "big")


def mottled(shape: Shape, amount: float, random: Random) -> Shape:
    return [Triangle(corners, shaded(color, 1 + random.uniform(-amount, amount))) for corners, color in shape]
