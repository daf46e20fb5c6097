"""Learns to drive the circuit by the cross-entropy method, and records the result.

    python examples/race/tools/learn_to_drive.py learned.replay
    tickwork play examples/race --replay learned.replay

A driver is a matrix that turns what the car senses into throttle and steering. Each generation tries random drivers
side by side, and the next is drawn from around those that got farthest.
"""

import argparse
import math
import os
from pathlib import Path

import gymnasium
import numpy as np
from numpy.typing import NDArray

import tickwork
from tickwork.gym import Env, Task, VectorEnv

Array = NDArray[np.float64]

CAR = "Amber"
LOOK_AHEAD = (2, 4, 8, 13)  # Points of the centre line, which are about 8 m apart.
OFF_ROAD = 11  # Metres from the centre line.
ELITE = 0.2  # The part of a generation that the next is drawn from.


class Drive(Task):
    """Get as far round the circuit as possible in 40 s, without leaving the road."""

    observation_space = gymnasium.spaces.Box(-4, 4, shape=(2 + 2 * len(LOOK_AHEAD),), dtype=np.float64)
    action_space = gymnasium.spaces.Box(-1, 1, shape=(2,), dtype=np.float64)
    frames_per_step = 8
    max_steps: int | None = 300

    def __init__(self, project: tickwork.Project, *, rivals: bool) -> None:
        self.rivals = rivals
        self.line = [(x, z) for x, _, z in tickwork.World(project)["Track"]["Circuit"]["points"]]

    def set_up(self, world: tickwork.World, random: np.random.Generator) -> None:
        world[CAR]["Driver"].enabled = False
        if not self.rivals:  # They are ghosts, and would only cost time.
            for car in world.find_by_component("Car"):
                if car.name != CAR:
                    car.destroy()

    def act(self, world: tickwork.World, action: Array) -> None:
        world.set_input("throttle", action[0])
        world.set_input("steer", action[1])

    def observe(self, world: tickwork.World) -> Array:
        """A constant, the speed, and for some points ahead the angle to them and how much that calls for braking."""
        car = world[CAR]
        speed = math.hypot(*car["RigidBody"]["velocity"]) / 50
        ahead_x, _, ahead_z = car.forward
        angles = [math.atan2(ahead_x * z - ahead_z * x, ahead_x * x + ahead_z * z)
                  for x, z in self.offsets(car, LOOK_AHEAD)]
        return np.clip([1, speed, *angles, *(abs(angle) * speed for angle in angles)], -4, 4)

    def score(self, world: tickwork.World) -> float:
        return float(world[CAR]["Car"]["place"])

    def is_over(self, world: tickwork.World) -> bool:
        car = world[CAR]
        return not car.active or math.hypot(*self.offsets(car, (0,))[0]) > OFF_ROAD

    def offsets(self, car: tickwork.Entity, counts: tuple[int, ...]) -> list[tuple[float, float]]:
        """From the car to the points that are so many past the nearest."""
        place, (car_x, _, car_z) = car["Car"]["place"], car.position
        return [(x - car_x, z - car_z) for x, z in (self.line[(place + count) % len(self.line)] for count in counts)]


def decide(drivers: Array, observations: Array) -> Array:
    """Takes one driver and its observation, or a row of each."""
    actions: Array = np.tanh(np.einsum("...as,...s->...a", drivers, observations))
    return actions


def try_out(envs: VectorEnv, drivers: Array) -> Array:
    """Returns how far each driver gets in its first episode."""
    observations, _ = envs.reset(seed=0)
    scores = np.zeros(len(drivers))
    driving = np.ones(len(drivers), dtype=bool)
    while driving.any():
        observations, rewards, terminated, truncated, _ = envs.step(decide(drivers, observations))
        scores += rewards * driving
        driving &= ~(terminated | truncated)
    return scores


def learn(project: tickwork.Project, generations: int, population: int, threads: int) -> Array:
    envs = VectorEnv(project, Drive(project, rivals=False), population, threads=threads)
    random = np.random.default_rng(1)
    mean = np.zeros(Drive.action_space.shape + Drive.observation_space.shape)
    spread = np.full_like(mean, 2)
    best = mean
    for generation in range(1, generations + 1):
        drivers = random.normal(mean, spread, (population, *mean.shape))
        drivers[0] = best
        scores = try_out(envs, drivers)
        elite = drivers[np.argsort(-scores, kind="stable")[:max(int(ELITE * population), 1)]]
        best, mean, spread = elite[0], elite.mean(axis=0), elite.std(axis=0) + 1 / generation
        print(f"generation {generation}: the best driver passed {scores.max():.0f} points of the road", flush=True)
    return best


def record(project: tickwork.Project, driver: Array, file: Path) -> None:
    """Races against the game's own drivers, to the finish or for three minutes."""
    task = Drive(project, rivals=True)
    task.max_steps = 1350
    env = Env(project, task)
    observation, _ = env.reset(seed=0)
    env.world.start_recording(file, light=True)
    terminated = truncated = False
    while not (terminated or truncated):
        observation, _, terminated, truncated, _ = env.step(decide(driver, observation))
    env.world.stop_recording()
    timer = env.world[CAR]["LapTimer"]
    laps = timer["passed"] // len(env.world["Track"]["Circuit"]["checkpoints"])
    print(f"recorded {laps} laps" + (f", the best in {timer['best']:.2f} s" if laps else ""))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("recording", type=Path, help="the file to write")
    parser.add_argument("--generations", type=int, default=15)
    parser.add_argument("--population", type=int, default=32)
    parser.add_argument("--threads", type=int, default=os.cpu_count() or 1)
    arguments = parser.parse_args()
    project = tickwork.Project(Path(__file__).parent.parent)
    driver = learn(project, arguments.generations, arguments.population, arguments.threads)
    record(project, driver, arguments.recording)


if __name__ == "__main__":
    main()
