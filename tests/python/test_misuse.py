"""Whatever a program does, it gets an exception and no crash."""

import contextlib
import gc
import os
import pickle
import signal
import threading
import warnings
from collections.abc import Callable
from typing import Any

import tickwork
from support import YARD, YardTest, run_python

FOREVER = 2**62


class Hook:
    """A stdout that runs code while a world is in the middle of a call."""

    def __init__(self, action: Callable[[], object]) -> None:
        self.action = action

    def write(self, text: str) -> int:
        self.action()
        return len(text)

    def flush(self) -> None:
        pass


class Lifetimes(YardTest):
    def test_a_handle_keeps_its_world_and_project(self) -> None:
        cart = tickwork.World(tickwork.Project(YARD))["Cart"]["Cart"]
        gc.collect()
        self.assertEqual(cart["speed"], 1)

    def test_handles_of_a_closed_world_are_dead(self) -> None:
        entity = self.world["Cart"]
        self.world.close()
        self.world.close()
        self.assertEqual((entity.alive, self.cart.alive, repr(entity)), (False, False, "<Entity, dead>"))
        for use in (self.world.step, self.world.clone, entity.destroy, lambda: self.cart["speed"]):
            self.assertRaisesRegex(tickwork.Error, "closed", use)

    def test_a_destroyed_entity_is_dead(self) -> None:
        entity = self.world["Cart"]
        entity.destroy()
        self.world.step()
        for use in (lambda: entity.position, lambda: self.cart["speed"]):
            self.assertRaisesRegex(tickwork.Error, "destroyed", use)
        self.assertEqual(self.world.read("Shelf", "neighbour"), [0])

    def test_nothing_of_another_world_is_taken(self) -> None:
        other = tickwork.World(tickwork.Project(YARD), quiet=True)
        self.assertRaisesRegex(tickwork.Error, "another Project", self.world.restore, other.snapshot())
        entity, component = other["Cart"], other["Cart"]["Cart"]
        other.close()
        for use in (lambda: self.world.spawn("cart", parent=entity), lambda: self.shelf.__setitem__("cart", component),
                    lambda: self.shelf.__setitem__("notes", {"a": [entity]})):
            self.assertRaisesRegex(tickwork.Error, "another world", use)

    def test_a_value_may_close_the_world_while_it_is_converted(self) -> None:
        class Closer:
            def tolist(_) -> int:
                items.clear()
                self.world.close()
                return 1

        items = [Closer(), 2, 3]
        self.assertRaisesRegex(tickwork.Error, "closed", self.cart.__setitem__, "crates", items)


class Threads(YardTest):
    def test_a_batch_refuses_the_same_world_twice(self) -> None:
        with self.assertRaisesRegex(tickwork.Error, r"worlds\[0\] and worlds\[2\]"):
            tickwork.step_all([self.world, self.world.clone(), self.world], threads=2)
        self.assertEqual(self.world.frame, 0)

    def test_a_world_that_is_stepping_refuses_another_thread(self) -> None:
        world = tickwork.World(self.project)
        cart = world["Cart"]["Cart"]
        cart["says"] = "hello"
        inside, tried = threading.Event(), threading.Event()

        def wait_inside() -> None:
            inside.set()
            tried.wait()

        thread = threading.Thread(target=world.step)
        with contextlib.redirect_stdout(Hook(wait_inside)):
            thread.start()
            inside.wait()
            try:
                for use in (world.step, world.close, world.hash, lambda: cart["speed"],
                            lambda: tickwork.step_all([self.world, world])):
                    self.assertRaisesRegex(tickwork.Error, "in use", use)
            finally:
                tried.set()
                thread.join()
        self.assertEqual((world.frame, self.world.frame), (1, 0))

    def test_ctrl_c_stops_a_long_call_between_frames(self) -> None:
        """The signal comes from a Python thread, which can run only because the call has let go of the GIL."""
        worlds = [self.world, self.world.clone()]
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            tickwork.step_all(worlds, FOREVER, threads=2)
        self.assertEqual(self.world.service("Ledger")["ticks"], self.world.frame)

    def test_the_process_can_exit_while_daemon_threads_are_stepping(self) -> None:
        program = f"""if True:
            import threading, time, tickwork
            def step(world, frames):
                while True: world.step(frames)
            project = tickwork.Project({str(YARD)!r})
            for frames in (1, {FOREVER}):
                threading.Thread(target=step, args=(tickwork.World(project), frames), daemon=True).start()
            time.sleep(0.05)"""
        self.assertEqual(run_python("-c", program), "")


class WrongValues(YardTest):
    def test_wrong_types_are_type_errors(self) -> None:
        untyped: Any = tickwork
        uses: list[Callable[[], object]] = [
            lambda: untyped.World(None), lambda: untyped.step_all([self.world, None]), lambda: untyped.step_all(None),
            lambda: untyped.World.restore(self.world, None), lambda: untyped.World.step(None), untyped.Entity,
            lambda: untyped.World(self.project, seed=-1), lambda: untyped.World.spawn(self.world, "cart", fields=[1]),
            lambda: self.cart.__setitem__("load", object()), lambda: self.shelf.__setitem__("notes", {1: 2}),
            lambda: pickle.dumps(self.cart), lambda: pickle.dumps(self.cart, protocol=0),
            lambda: pickle.dumps(self.world.snapshot())]
        for index, use in enumerate(uses):
            with self.subTest(index):
                self.assertRaises(TypeError, use)

    def test_an_object_that_was_never_or_already_constructed_is_refused(self) -> None:
        self.enterContext(warnings.catch_warnings(action="ignore"))
        self.assertRaises(TypeError, tickwork.World.__new__(tickwork.World).step)
        self.assertRaises(TypeError, tickwork.step_all, [tickwork.World.__new__(tickwork.World)])
        self.assertRaises(TypeError, tickwork.World.__init__, self.world, self.project)
        self.assertRaises(RuntimeError, self.shelf.__setitem__, "neighbour", tickwork.Entity.__new__(tickwork.Entity))

    def test_impossible_values_name_their_cause(self) -> None:
        endless: list[Any] = []
        endless.append(endless)
        world = self.world
        uses: dict[str, Callable[[], object]] = {
            "frames must be": lambda: world.step(-1), "rate": lambda: world.step(fps=0),
            "threads must be": lambda: tickwork.step_all([world], threads=0),
            "no action 'pull'": lambda: world.set_input("pull", 1), "finite": lambda: world.set_input("push", 1e999),
            "no player 3": lambda: world.set_input("push", 1, player=3), "unknown prefab": lambda: world.spawn("x"),
            "'position': expected a vec3": lambda: world.spawn("cart", position=(1, 2)),
            "contain itself": lambda: self.cart.__setitem__("crates", endless),
            "no 'x' in": lambda: self.cart["stats.x"], "truncated": lambda: world.load_bytes(world.save_bytes()[:-9])}
        for cause, use in uses.items():
            with self.subTest(cause):
                self.assertRaisesRegex(tickwork.Error, cause, use)
