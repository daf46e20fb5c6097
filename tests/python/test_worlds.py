import contextlib
import copy
import io
import multiprocessing
import os
import pickle
import shutil
import threading
from unittest import mock

import tickwork
from support import YARD, YardTest, run_command


def step_and_return(world: tickwork.World) -> tickwork.World:
    tickwork.step_all([world, world.clone()], 10, threads=2)
    return world


class Running(YardTest):
    def test_a_project_takes_a_scene_and_settings(self) -> None:
        project = tickwork.Project(YARD, scene="bare", settings={"tick_rate": 120, "name": "a: b"})
        self.assertEqual((project.name, project.scenes, project.prefabs, project.actions),
                         ("a: b", ["bare", "main"], ["cart"], ["push"]))
        world = tickwork.World(project)
        world.step(15, fps=30)
        self.assertEqual((world.scene, world.entities(), world.frame, world.tick, world.time), ("bare", [], 15, 60, .5))

    def test_input_holds_and_each_player_has_their_own(self) -> None:
        self.world.set_input("push", 0.5)
        self.world.set_input("push", -1, player=2)
        self.world.step(4)
        self.assertEqual((self.world["Cart"].position, self.cart["second_push"]), ((2, 0, 0), -1))

    def test_stepping_stops_when_the_game_quits(self) -> None:
        self.cart["last_stop"] = 3
        self.world.set_input("push", 1)
        self.world.step(100)
        self.assertEqual((self.world.has_quit, self.world.frame), (True, 3))

    def test_lines_go_to_pythons_stdout_unless_the_world_is_quiet(self) -> None:
        with contextlib.redirect_stdout(io.StringIO()) as out:
            for world in (self.world, tickwork.World(self.project)):
                world["Cart"]["Cart"]["says"] = "100% d\udcffne"
                world.step(2)
                world.close()
        self.assertEqual(out.getvalue(), "100% d\\xffne\n" * 2 + "scrapped Cart\n")

    def test_threads_change_no_result(self) -> None:
        together, alone = ([tickwork.World(self.project, seed=seed) for seed in range(9)] for _ in range(2))
        tickwork.step_all(together, 50, threads=3)
        for world in alone:
            world.step(50)
        self.assertEqual([world.hash() for world in together], [world.hash() for world in alone])
        self.assertEqual(len({world.hash() for world in together}), 9)

    def test_python_threads_can_each_step_a_world(self) -> None:
        clones = [self.world.clone() for _ in range(3)]
        threads = [threading.Thread(target=clone.step, args=(500,)) for clone in clones]
        for thread in threads:
            thread.start()
        self.world.step(500)
        for thread in threads:
            thread.join()
        self.assertEqual({clone.hash() for clone in clones}, {self.world.hash()})


class Errors(YardTest):
    def test_a_project_that_does_not_load_gives_each_problem_with_its_place(self) -> None:
        shutil.copytree(YARD, self.folder / "yard")
        (self.folder / "yard/prefabs/cart.yaml").write_text("components:\n  Cart: {sped: 1, load: heavy}\n")
        with self.assertRaisesRegex(tickwork.Error, "prefabs/cart.yaml:2:10: error: .*did you mean 'speed'") as caught:
            tickwork.Project(self.folder / "yard")
        sent = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual([(each.file, each.line) for each in sent.diagnostics], [("prefabs/cart.yaml", 2)] * 2)

    def test_a_scripts_error_is_raised_after_its_frame_each_time(self) -> None:
        self.cart["broken"] = True
        for frame in (1, 2):
            with self.assertRaises(tickwork.CallbackError) as caught:
                self.world.step(10)
            self.assertEqual((self.world.frame, caught.exception.diagnostics[0].file), (frame, "scripts/yard.as"))
        self.cart["broken"] = False
        self.world.step(10)
        self.assertEqual(self.world.frame, 12)

    def test_one_worlds_error_does_not_stop_the_others(self) -> None:
        worlds = [self.world.clone(), self.world, self.world.clone()]
        self.cart["broken"] = True
        with self.assertRaisesRegex(tickwork.CallbackError, r"in worlds\[1\]"):
            tickwork.step_all(worlds, 5, threads=2)
        self.assertEqual([world.frame for world in worlds], [5, 1, 5])

    def test_an_error_can_be_a_warning(self) -> None:
        world = tickwork.World(self.project, raise_errors=False)
        world["Cart"]["Cart"]["broken"] = True
        with self.assertWarnsRegex(tickwork.ProjectWarning, "scripts/yard.as"):
            world.step(10)
        self.assertEqual(world.frame, 10)


class State(YardTest):
    def setUp(self) -> None:
        super().setUp()
        self.world.step(5)
        self.world.set_input("push", 1)  # It is still waiting when a test captures the world.
        future = self.world.clone()
        future.step(10)
        self.future_hash = future.hash()

    def assert_goes_the_same_way(self, world: tickwork.World) -> None:
        world.step(10)
        self.assertEqual((world.hash(), world["Cart"].position), (self.future_hash, (10, 0, 0)))

    def test_a_restore_undoes_a_spawn_and_a_destruction(self) -> None:
        snapshot = self.world.snapshot()
        cart, spawned = self.world["Cart"], self.world.spawn("cart")
        cart.destroy()
        self.world.step()
        self.world.restore(snapshot)
        self.assertEqual((cart.alive, spawned.alive), (True, False))
        self.assert_goes_the_same_way(self.world)

    def test_saves_load_from_files_and_from_bytes(self) -> None:
        self.world.save(self.folder / "a.save")
        from_file, from_bytes = tickwork.World(self.project), tickwork.World(self.project)
        from_file.load(self.folder / "a.save")
        from_bytes.load_bytes(self.world.save_bytes())
        self.assert_goes_the_same_way(from_file)
        self.assert_goes_the_same_way(from_bytes)

    def test_the_command_line_resumes_a_save_to_the_same_hash(self) -> None:
        self.world.save(self.folder / "a.save")
        self.assertIn(f"hash {self.future_hash:016x}",
                      run_command("run", YARD, "--load", self.folder / "a.save", "--frames", "10", "--hash"))

    def test_a_copy_shares_the_project_and_so_takes_its_snapshots(self) -> None:
        twin = copy.deepcopy(self.world)
        self.assert_goes_the_same_way(twin)
        twin.restore(self.world.snapshot())
        self.assert_goes_the_same_way(twin)

    def test_a_pickled_world_goes_on_in_another_process(self) -> None:
        for method in ("spawn", "fork"):
            with self.subTest(method), multiprocessing.get_context(method).Pool(1) as pool:
                self.assertEqual(pool.apply(step_and_return, (self.world,)).hash(), self.future_hash)

    def test_a_pickle_keeps_the_settings_and_a_relative_folder(self) -> None:
        with contextlib.chdir(YARD.parent):
            pickled = pickle.dumps(tickwork.World(tickwork.Project("yard", settings={"tick_rate": 120})))
        with contextlib.chdir(self.folder):
            world = pickle.loads(pickled)
        world.step()
        self.assertEqual(world.tick, 2)

    def test_only_the_original_writes_save_slots(self) -> None:
        self.enterContext(mock.patch.dict(os.environ, XDG_DATA_HOME=str(self.folder)))
        world = tickwork.World(self.project)
        world["Cart"]["Cart"]["saves_itself"] = True
        tickwork.step_all([world.clone(), pickle.loads(pickle.dumps(world))])
        self.assertEqual(list(self.folder.rglob("*.save")), [])
        world.step()
        self.assertEqual([file.name for file in self.folder.rglob("*.save")], ["auto.save"])

    def test_a_recording_has_the_input_and_what_python_changed(self) -> None:
        self.world.start_recording(self.folder / "a.replay")
        self.world.step(3)
        self.world.spawn("cart")
        self.world.step(4)
        self.world.stop_recording()
        replayed = run_command("replay", YARD, self.folder / "a.replay", "--hash")
        self.assertIn("7 frames matched", replayed)
        self.assertIn(f"hash {self.world.hash():016x}", replayed)
