"""The thief and the guard: one skeleton, dressed twice."""

import math

from gltf import Clip, Part
from shapes import Shape, ball, box, lathe, moved

SKIN, BOOT, STEEL, BRASS = 0xF0C09A, 0x3A2C28, 0xC8D2DC, 0xE8B84A


def figure(coat: int, trousers: int, chest: Shape, head: Shape, in_hand: Shape) -> Part:
    leg = box((0.17, 0.55, 0.19), trousers, (0, -0.55, 0), 1.2) + box((0.19, 0.2, 0.3), BOOT, (0, -0.75, 0.04), 0.85)
    arm = box((0.13, 0.46, 0.15), coat, (0, -0.42, 0), 1.3) + ball(0.085, SKIN, (0, -0.48, 0), 6)
    eyes = [triangle for x in (-0.085, 0.085) for triangle in box((0.045, 0.07, 0.03), 0x201820, (x, 0.17, 0.215))]
    face = ball(0.235, SKIN, (0, 0.19, 0)) + eyes + box((0.06, 0.06, 0.08), 0xE09C7C, (0, 0.1, 0.23))
    body = lathe([(0.29, -0.14), (0.23, 0.1), (0.3, 0.48), (0.13, 0.6)], coat)
    body += lathe([(0.26, 0.04), (0.26, 0.13)], BOOT)
    return Part("Hips", [], (0, 0.75, 0), [
        Part("LeftLeg", leg, (0.13, 0, 0)),
        Part("RightLeg", leg, (-0.13, 0, 0)),
        Part("Spine", moved(body, scale=(1, 1, 0.78)) + chest, children=[
            Part("LeftArm", arm, (0.34, 0.47, 0)),
            Part("RightArm", arm + in_hand, (-0.34, 0.47, 0)),
            Part("Neck", [], (0, 0.55, 0), [Part("Head", face + head, (0, 0.04, 0))]),
        ]),
    ])


def stride(name: str, seconds: float, swing: float, lean: float, right_arm: float) -> Clip:
    """A foot comes down at a quarter and at three quarters of it. `right_arm` is that arm's share of the swing."""
    return Clip(name, seconds, {
        "LeftLeg": lambda phase: swing * math.sin(phase),
        "RightLeg": lambda phase: -swing * math.sin(phase),
        "LeftArm": lambda phase: -swing * math.sin(phase) - lean,
        "RightArm": lambda phase: right_arm * swing * math.sin(phase) - lean,
        "Spine": lambda phase: lean + 1.5 * math.cos(2 * phase),
        "Neck": lambda phase: -lean,
    }, lambda phase: 0.4 * (math.cos(math.radians(swing * math.sin(phase))) - 1))


def guard() -> tuple[Part, list[Clip]]:
    red = 0xC8383A
    helmet = lathe([(0.35, 0.26), (0.25, 0.31), (0.2, 0.45), (0, 0.53)], STEEL)
    plume = box((0.07, 0.17, 0.42), red, (0, 0.46, -0.04), 0.75)
    armour = moved(lathe([(0.26, 0.14), (0.32, 0.47), (0.16, 0.59)], STEEL), scale=(1, 1, 0.82))
    armour += ball(0.13, BRASS, (0.33, 0.5, 0), 6) + ball(0.13, BRASS, (-0.33, 0.5, 0), 6)
    spear = lathe([(0.025, -1.05), (0.025, 0.75)], 0x7A5234, (0, 0, 0.1), 5)
    spear += lathe([(0.02, 0.75), (0.075, 0.85), (0, 1.15)], STEEL, (0, 0, 0.1), 4)
    clips = [stride("Idle", 3, 0, 0, 0), stride("Walk", 1, 28, 2, 0.2), stride("Run", 0.6, 50, 14, 0.3)]
    return figure(red, 0x4A3E52, armour, helmet + plume, spear), clips


def thief() -> tuple[Part, list[Clip]]:
    teal = 0x2FB4C4
    hood = lathe([(0.22, -0.02), (0.28, 0.2), (0.22, 0.4), (0, 0.58)], teal, (0, 0, -0.07))
    scarf = lathe([(0.24, 0.5), (0.2, 0.64)], 0xF4EEDC)
    sack = ball(0.21, 0xC9A068, (0, 0.3, -0.28), 6)
    clips = [stride("Idle", 3, 0, 8, 1), stride("Walk", 0.8, 34, 26, 0.5), stride("Run", 0.6, 55, 16, 1)]
    return figure(teal, 0x27405A, scarf + sack, hood, []), clips
