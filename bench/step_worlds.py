"""Python's side of python.cpp. Usage: step_worlds.py PROJECT WORLDS FRAMES THREADS"""

import sys
import time

import tickwork


def run(worlds: list[tickwork.World], frames: int, threads: int) -> None:
    for _ in range(frames):
        if threads > 0:
            tickwork.step_all(worlds, threads=threads)
        else:
            for world in worlds:
                world.step()


def main(folder: str, count: int, frames: int, threads: int) -> None:
    project = tickwork.Project(folder)
    worlds = [tickwork.World(project) for _ in range(count)]
    run(worlds, frames, threads)
    start = time.perf_counter()
    run(worlds, frames, threads)
    print(time.perf_counter() - start, worlds[-1].hash())


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
