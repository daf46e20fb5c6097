"""Python's side of python.cpp. Usage: step_worlds.py PROJECT WORLDS FRAMES THREADS"""

import sys
import time

import tickwork


def time_frame(worlds: list[tickwork.World], threads: int) -> float:
    start = time.perf_counter()
    if threads > 0:
        tickwork.step_all(worlds, threads=threads)
    else:
        for world in worlds:
            world.step()
    return time.perf_counter() - start


def main(folder: str, count: int, frames: int, threads: int) -> None:
    project = tickwork.Project(folder)
    worlds = [tickwork.World(project) for _ in range(count)]
    seconds = [time_frame(worlds, threads) for _ in range(2 * frames)]
    print(*seconds[frames:], worlds[-1].hash())


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
