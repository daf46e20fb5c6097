#!/usr/bin/env python3
"""Write the game's models, sounds and icon. It needs only the standard library."""

import argparse
from pathlib import Path

from figures import guard, thief
from gltf import glb
from icon import icon
from scenery import SCENERY
from sounds import SOUNDS, wav

GAME = Path(__file__).resolve().parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file would change")
    check = parser.parse_args().check

    files = {f"models/{figure.__name__}.glb": glb(*figure()) for figure in (guard, thief)}
    files |= {f"models/{prop.__name__}.glb": glb(prop()) for prop in SCENERY}
    files |= {f"sounds/{name}.wav": wav(samples()) for name, samples in SOUNDS.items()}
    files["images/icon.png"] = icon()
    for name, contents in files.items():
        if not check:
            (GAME / name).write_bytes(contents)
        elif (GAME / name).read_bytes() != contents:
            parser.exit(1, f"{name} is out of date\n")


if __name__ == "__main__":
    main()
