"""Gymnasium environments for a project. A `Task` says what the agent sees, does and gains."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space, concatenate, create_empty_array, iterate
from numpy.typing import NDArray

from . import Project, World, step_all

__all__ = ["Env", "Task", "VectorEnv"]

Info = dict[str, Any]


class Task(ABC):
    """What an agent is to do in a project. One task serves many worlds, so it keeps nothing of any of them."""

    observation_space: gymnasium.Space[Any]
    action_space: gymnasium.Space[Any]
    frames_per_step: int = 1
    fps: float = 60
    max_steps: int | None = None
    """An episode is truncated after this many steps."""

    def set_up(self, world: World, random: np.random.Generator) -> None:
        """Prepares the new world of an episode, before its first frame."""

    @abstractmethod
    def act(self, world: World, action: Any) -> None:
        """Carries out an action, usually with `world.set_input`."""

    @abstractmethod
    def observe(self, world: World) -> Any:
        """Returns a new element of `observation_space`."""

    @abstractmethod
    def score(self, world: World) -> float:
        """Returns all that the agent has gained so far. The reward of a step is the change in it."""

    def is_over(self, world: World) -> bool:
        """Says whether the episode has ended. It also ends when the game quits."""
        return False


class Env(gymnasium.Env[Any, Any]):
    """Each episode is a new world of the project, with a seed from the environment's random numbers."""

    def __init__(self, project: Project, task: Task) -> None:
        if task.frames_per_step < 1:
            raise ValueError(f"frames_per_step must be 1 or more, not {task.frames_per_step}")
        self.project = project
        self.task = task
        self.observation_space = task.observation_space
        self.action_space = task.action_space
        self._world: World | None = None
        self._score = 0.0
        self._steps = 0

    @property
    def world(self) -> World:
        """The world of the present episode."""
        if self._world is None:
            raise gymnasium.error.ResetNeeded("there is no episode yet; call reset() first")
        return self._world

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        super().reset(seed=seed)
        # As a clone, it never writes to the player's save slots.
        self._world = World(self.project, seed=int(self.np_random.integers(2**63)), quiet=True).clone()
        self.task.set_up(self._world, self.np_random)
        self._score = self.task.score(self._world)
        self._steps = 0
        return self.task.observe(self._world), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        self.task.act(self.world, action)
        self.world.step(self.task.frames_per_step, fps=self.task.fps)
        return *self._judge_step(), {}

    def close(self) -> None:
        self._world = None

    def _judge_step(self) -> tuple[Any, float, bool, bool]:
        world, task = self.world, self.task
        before, self._score = self._score, task.score(world)
        self._steps += 1
        terminated = world.has_quit or bool(task.is_over(world))
        truncated = task.max_steps is not None and self._steps >= task.max_steps
        return task.observe(world), float(self._score - before), terminated, truncated


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, NDArray[Any]]):
    """Gives what Gymnasium's SyncVectorEnv of as many `Env`s would, but runs their frames on threads."""

    def __init__(self, project: Project, task: Task, num_envs: int, *, threads: int = 1) -> None:
        if num_envs < 1:
            raise ValueError(f"num_envs must be 1 or more, not {num_envs}")
        self.task = task
        self.num_envs = num_envs
        self.threads = threads
        self.envs = [Env(project, task) for _ in range(num_envs)]
        self.metadata = {"autoreset_mode": gymnasium.vector.AutoresetMode.NEXT_STEP}
        self.single_observation_space = task.observation_space
        self.single_action_space = task.action_space
        self.observation_space = batch_space(task.observation_space, num_envs)
        self.action_space = batch_space(task.action_space, num_envs)
        self._ended = [False] * num_envs

    def reset(self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Starts every episode anew. A single seed counts up from one environment to the next."""
        if options:
            raise ValueError(f"reset() has no option {next(iter(options))!r}")
        if not isinstance(seed, Sequence):
            seed = [None if seed is None else int(seed) + i for i in range(self.num_envs)]
        self._require_one_each(seed, "seeds")
        self._ended = [False] * self.num_envs
        return self._batch([env.reset(seed=own)[0] for env, own in zip(self.envs, seed)]), {}

    def step(self, actions: Any) -> tuple[Any, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]:
        """An environment whose episode ended in the last step ignores its action, and starts the next episode."""
        actions = list(iterate(self.action_space, actions))
        self._require_one_each(actions, "actions")
        running = [(env.world, action) for env, action, ended in zip(self.envs, actions, self._ended) if not ended]
        for world, action in running:
            self.task.act(world, action)
        step_all([world for world, _ in running], self.task.frames_per_step, fps=self.task.fps, threads=self.threads)

        outcomes = [(env.reset()[0], 0.0, False, False) if ended else env._judge_step()
                    for env, ended in zip(self.envs, self._ended)]
        observations, rewards, terminated, truncated = zip(*outcomes)
        self._ended = [over or cut for over, cut in zip(terminated, truncated)]
        return self._batch(observations), np.array(rewards), np.array(terminated), np.array(truncated), {}

    def close_extras(self, **kwargs: Any) -> None:
        for env in self.envs:
            env.close()

    def _batch(self, observations: Sequence[Any]) -> Any:
        space = self.single_observation_space
        return concatenate(space, observations, create_empty_array(space, self.num_envs))

    def _require_one_each(self, items: Sequence[Any], what: str) -> None:
        if len(items) != self.num_envs:
            raise ValueError(f"there are {self.num_envs} environments, but {len(items)} {what}")
