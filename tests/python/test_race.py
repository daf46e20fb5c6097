import re
import tempfile
import unittest
from pathlib import Path

import tickwork
from support import RACE, run_command, run_python


class Race(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_python_gets_the_hash_of_the_command_line(self) -> None:
        world = tickwork.World(tickwork.Project(RACE), seed=3)
        world.step(100, fps=50)
        world.set_input("throttle", 0.7)
        world.step(300, fps=50)
        (self.folder / "input.yaml").write_text("[{frame: 100, action: throttle, value: 0.7}]")
        printed = run_command("run", RACE, "--seed", "3", "--fps", "50", "--frames", "400", "--hash",
                              "--input", self.folder / "input.yaml")
        self.assertIn(f"hash {world.hash():016x}", printed)

    def test_the_example_improves_and_its_recording_replays(self) -> None:
        recording = self.folder / "learned.replay"
        printed = run_python(RACE / "tools/learn_to_drive.py", recording, "--generations=3", "--population=8")
        first, _, last = map(int, re.findall(r"passed (\d+) points", printed))
        self.assertGreater(last, first)
        self.assertIn("frames matched the recording", run_command("replay", RACE, recording))
