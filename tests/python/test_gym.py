import copy
import warnings
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env, data_equivalence

import tickwork
from support import YardTest
from tickwork.gym import Env, Task, VectorEnv


class Push(Task):
    """The game quits 2 m to the right of the start, and the task ends 2 m to its left."""

    observation_space = gymnasium.spaces.Dict({"x": gymnasium.spaces.Box(-9, 9, shape=(1,), dtype=np.float32),
                                               "luck": gymnasium.spaces.Box(0, 1, shape=(1,), dtype=np.float64)})
    action_space = gymnasium.spaces.Discrete(3)
    frames_per_step = 2
    max_steps = 5

    def set_up(self, world: tickwork.World, random: np.random.Generator) -> None:
        world["Cart"].position = (0, random.uniform(), 0)
        world["Cart"]["Cart"]["last_stop"] = 2

    def act(self, world: tickwork.World, action: int) -> None:
        world.set_input("push", (action - 1) / 2)

    def observe(self, world: tickwork.World) -> Any:
        return {"x": world.read_positions("Cart")[:, 0], "luck": world.read("Cart", "luck")}

    def score(self, world: tickwork.World) -> float:
        return sum(world["Cart"].position)

    def is_over(self, world: tickwork.World) -> bool:
        return world["Cart"].position[0] <= -2


class Environments(YardTest):
    def test_gymnasiums_checker_has_nothing_to_say(self) -> None:
        gymnasium.register("Push-v0", lambda **options: Env(self.project, Push()))
        env = gymnasium.make("Push-v0").unwrapped
        with warnings.catch_warnings(action="error"):
            check_env(env)

    def test_rewards_and_the_three_ways_to_end(self) -> None:
        env = Env(self.project, Push())
        self.assertRaises(gymnasium.error.ResetNeeded, env.step, 0)
        for action, expected in ((2, [(1, False, False), (1, True, False)]),
                                 (0, [(-1, False, False), (-1, True, False)]),
                                 (1, [(0, False, False)] * 4 + [(0, False, True)])):
            env.reset()
            self.assertEqual([env.step(action)[1:4] for _ in expected], expected)

    def test_the_seed_decides_on_the_games_random_numbers(self) -> None:
        env = Env(self.project, Push())
        luck = []
        for seed in (1, None, 2, 1):
            env.reset(seed=seed)
            luck.append(env.step(1)[0]["luck"][0])
        self.assertEqual((len(set(luck)), luck[0]), (3, luck[3]))

    def test_a_copy_goes_on_alike(self) -> None:
        env = Env(self.project, Push())
        env.reset(seed=1)
        twin = copy.deepcopy(env)
        self.assertTrue(data_equivalence(env.step(2), twin.step(2), exact=True))

    def test_the_vector_environment_gives_what_gymnasiums_own_does(self) -> None:
        ours = VectorEnv(self.project, Push(), 4, threads=2)
        theirs = gymnasium.vector.SyncVectorEnv([lambda: Env(self.project, Push())] * 4)
        self.assertEqual((ours.observation_space, ours.action_space), (theirs.observation_space, theirs.action_space))
        ours.action_space.seed(1)
        seeds: list[Any] = [3, [5, None, 5, 6], None]
        for seed in seeds:
            self.assertTrue(data_equivalence(ours.reset(seed=seed), theirs.reset(seed=seed), exact=True))
            for _ in range(20):
                actions = ours.action_space.sample()
                self.assertTrue(data_equivalence(ours.step(actions), theirs.step(actions), exact=True))

    def test_gymnasiums_vector_wrappers_take_it(self) -> None:
        envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(VectorEnv(self.project, Push(), 2))
        envs.reset(seed=0)
        info = [envs.step(np.array([0, 2])) for _ in range(2)][-1][-1]
        self.assertEqual(list(info["episode"]["r"]), [-2, 2])
        self.assertRaisesRegex(ValueError, "2 environments, but 1 actions", envs.step, np.array([0]))
