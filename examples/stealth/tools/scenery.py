"""What stands in the garden. Each function gives one model, which stands on its origin."""

import math
from random import Random

from shapes import Shape, Vec, ball, box, face, lathe, mottled, moved, shaded

STONE, PALE_STONE, WOOD, LEAF, GOLD, FLAME = 0x9A94A0, 0xCFC6BC, 0xB98448, 0x388A50, 0xFFD040, 0xFFF2B0


def lawn() -> Shape:
    random = Random(1)
    points: dict[tuple[int, int], Vec] = {
        (x, z): (3 * x + random.uniform(-1, 1), 0, 3 * z + random.uniform(-1, 1))
        for x in range(-14, 15) for z in range(-11, 9)
    }
    shape: Shape = []
    for x, z in points:
        if (x + 1, z + 1) in points:
            shape += face([points[x, z], points[x, z + 1], points[x + 1, z + 1], points[x + 1, z]], 0x5C9C5C)
    return mottled(shape, 0.035, random)


def paving() -> Shape:
    """8 m along X."""
    random = Random(2)
    shape: Shape = []
    for x in range(8):
        for z in (-0.45, 0.45):
            slab = box((random.uniform(0.8, 0.92), 0.03, 0.8), shaded(0xB4AA9E, random.uniform(0.88, 1.05)), taper=0.94)
            shape += moved(slab, (x - 3.5 + z / 2, 0, z), random.uniform(-5, 5))
    return shape


def wall() -> Shape:
    """A metre along X, to be stretched."""
    footing = box((1, 0.4, 0.9), shaded(STONE, 0.8))
    return footing + box((1, 1.5, 0.7), STONE) + box((1, 0.2, 0.95), PALE_STONE, (0, 1.5, 0))


def hedge() -> Shape:
    """6 m along X."""
    random = Random(3)
    shape = box((6.1, 0.25, 1.3), STONE) + box((5.9, 1.6, 1.1), LEAF, (0, 0.2, 0), 0.98)
    for step in range(9):
        shape += moved(ball(0.6, shaded(LEAF, 1.12), sides=6), (0.62 * (step - 4), 1.6, 0), random.uniform(0, 60))
    return mottled(shape, 0.07, random)


def tree() -> Shape:
    random = Random(4)
    shape = lathe([(0.38, 0), (0.22, 0.5), (0.18, 2.4)], 0x6A4A3C, sides=6)
    for radius, at in ((1.3, (0, 3.1, 0)), (0.9, (0.95, 2.5, 0.3)), (0.95, (-0.8, 2.6, 0.5)), (0.85, (0, 2.5, -1))):
        shape += ball(radius, 0xEE9CB8, at, 7)
    return mottled(shape, 0.06, random)


def grass() -> Shape:
    random = Random(5)
    shape: Shape = []
    for blade in range(9):
        height, color = random.uniform(0.85, 1.3), shaded(0xA8D868, random.uniform(0.8, 1.12))
        left, right, tip = (-0.13, 0, 0.16), (0.13, 0, 0.16), (0, height, random.uniform(0.2, 0.55))
        spine = (0, 0, 0.02)
        blades = face([left, right, tip], color) + face([right, spine, tip], color) + face([spine, left, tip], color)
        shape += moved(blades, degrees=40 * blade + random.uniform(-15, 15))
    return shape


def lantern() -> Shape:
    post = lathe([(0.32, 0), (0.28, 0.2), (0.13, 0.3), (0.13, 1.1), (0.32, 1.2)], STONE, sides=6)
    roof = lathe([(0.36, 1.65), (0.1, 1.85), (0, 2.05)], 0x50485E, sides=6)
    return post + lathe([(0.26, 1.2), (0.26, 1.65)], FLAME, sides=6) + roof


def fountain() -> Shape:
    basin = lathe([(2, 0), (2, 0.7), (1.7, 0.7), (1.7, 0.3)], PALE_STONE, sides=12)
    water = lathe([(1.7, 0.3), (1.7, 0.55)], 0x58B0E0, sides=12) + lathe([(0.7, 1.5), (0.7, 1.53)], 0x8AD0F0)
    column = lathe([(0.45, 0.3), (0.22, 1.1), (0.85, 1.5), (0.15, 1.5), (0.12, 1.9), (0, 2.1)], PALE_STONE)
    return basin + water + column


def shrine() -> Shape:
    shape = lathe([(3, 0), (3, 0.03)], STONE, sides=12) + lathe([(2.4, 0), (2.4, 0.05)], PALE_STONE, sides=12)
    shape += lathe([(1.3, 0), (1.3, 0.06)], 0xA83A4A, sides=12)
    shape += lathe([(0.55, 0), (0.5, 0.2), (0.33, 0.3), (0.33, 0.8), (0.5, 0.95)], PALE_STONE)
    for x in (-1.6, 1.6):
        shape += lathe([(0.22, 0), (0.18, 3)], 0xC8423A, (x, 0, -1.8))
    return shape + box((4, 0.2, 0.25), 0xC8423A, (0, 2.3, -1.8)) + box((4.3, 0.28, 0.45), 0x3A3244, (0, 3, -1.8), 1.12)


def gate() -> Shape:
    shape: Shape = []
    for x in (-1.5, 1.5):
        shape += box((0.9, 2, 1.1), PALE_STONE, (x, 0, 0)) + ball(0.32, FLAME, (x, 2.3, 0))
    for plank in range(6):
        height = 1.8 + 0.25 * math.sin(math.pi * plank / 5)
        shape += box((0.33, height, 1), shaded(WOOD, 0.75), (0.35 * plank - 0.875, 0, 0))
    return shape


def idol() -> Shape:
    """An owl."""
    shape = lathe([(0.2, 0), (0.2, 0.06), (0.14, 0.08), (0.26, 0.3), (0.17, 0.5)], GOLD) + ball(0.22, GOLD, (0, 0.6, 0))
    for x in (-0.11, 0.11):
        shape += lathe([(0.08, 0.72), (0, 0.95)], GOLD, (x, 0, 0), 4) + ball(0.06, 0x20D090, (x * 0.8, 0.63, 0.18), 6)
    return shape


def crate() -> Shape:
    """0.6 m, about its centre."""
    shape = box((0.54, 0.54, 0.54), WOOD, (0, -0.27, 0))
    for turn in range(4):
        frame = box((0.1, 0.6, 0.1), 0x7C5230, (0.25, -0.3, 0.25))
        for y in (-0.3, 0.2):
            frame += box((0.4, 0.1, 0.1), 0x7C5230, (0, y, 0.25))
        shape += moved(frame, degrees=90 * turn)
    return shape


SCENERY = (crate, fountain, gate, grass, hedge, idol, lantern, lawn, paving, shrine, tree, wall)
