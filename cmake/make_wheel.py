"""Makes a wheel of the built package, with every shared library that a plain Linux lacks, and their licences.

Usage: make_wheel.py PACKAGE_FOLDER OUTPUT_FOLDER [DEBIAN_PACKAGE_COMPILED_IN...]
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from importlib import import_module, metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
METADATA = """\
Metadata-Version: 2.1
Name: tickwork
Version: {version}
Summary: A deterministic gameplay runtime
License: MIT
Requires-Python: >=3.11
Requires-Dist: numpy>=1.24
Provides-Extra: gym
Requires-Dist: gymnasium>=1.1; extra == "gym"
"""


def run_tool(*arguments: str | Path) -> None:
    """Runs a module of this Python, which finds patchelf beside it."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    subprocess.run([sys.executable, "-m", *arguments], check=True, env={**os.environ, "PATH": path})


def only(folder: Path, pattern: str) -> Path:
    [found] = folder.glob(pattern)
    return found


def lay_out(package: Path, tree: Path) -> None:
    sys.path.insert(0, str(package.parent))
    version = import_module(package.name).__version__
    shutil.copytree(package, tree / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    info = tree / f"tickwork-{version}.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(METADATA.format(version=version))
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    tag = f"{python}-{python}-{sysconfig.get_platform().replace('-', '_')}"
    (info / "WHEEL").write_text(f"Wheel-Version: 1.0\nGenerator: tickwork\nRoot-Is-Purelib: false\nTag: {tag}\n")


def debian_packages_of(libraries: Path) -> set[str]:
    """auditwheel has put a hash into the name of each library that it copied."""
    patterns = ["*/" + re.sub(r"-[0-9a-f]{8}(?=\.)", "", library.name) for library in libraries.iterdir()]
    if not shutil.which("dpkg-query"):
        return set()
    found = subprocess.run(["dpkg-query", "--search", *patterns], capture_output=True, text=True)  # Jolt is in none.
    return {line.split(":")[0] for line in found.stdout.splitlines()}


def add_licences(tree: Path, compiled_in: list[str]) -> None:
    folder = only(tree, "*.dist-info") / "licenses"
    folder.mkdir()
    texts = {name: ROOT / name for name in ("LICENSE", "THIRD-PARTY.md")}
    for package in debian_packages_of(tree / "tickwork.libs") | set(compiled_in):
        texts[f"{package}.txt"] = Path("/usr/share/doc", package, "copyright")
    for licence in ("Apache-2.0", "GPL-2"):  # Debian's notices refer to these.
        texts[licence] = Path("/usr/share/common-licenses", licence)
    for file in metadata.files("nanobind") or []:
        if file.name == "LICENSE":
            texts["nanobind.txt"] = Path(str(file.locate()))
    for name, source in texts.items():
        if source.exists():
            shutil.copyfile(source, folder / name)


def main(package: Path, output: Path, compiled_in: list[str]) -> None:
    output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        lay_out(package, work / "tree")
        run_tool("wheel", "pack", work / "tree", "--dest-dir", work)
        run_tool("auditwheel", "repair", only(work, "*.whl"), "--zip-compression-level=0", "-w", work / "repaired")
        run_tool("wheel", "unpack", only(work / "repaired", "*.whl"), "--dest", work / "unpacked")
        tree = only(work / "unpacked", "*")
        add_licences(tree, compiled_in)
        run_tool("wheel", "pack", tree, "--dest-dir", output)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), sys.argv[3:])
