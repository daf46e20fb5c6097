from collections.abc import Mapping, Sequence
import os
import pathlib
from typing import Any

import numpy
import numpy.typing


# `./dev reference` writes this file from the module. nanobind gives os.PathLike no parameter.
# mypy: disable-error-code="type-arg"

version: str = '0.1.0'

class Project:
    """A game, loaded and checked. It never changes, so worlds share it."""

    def __init__(self, folder: str | os.PathLike, *, scene: str | None = None, settings: Mapping[str, Any] | None = None) -> None:
        """
        Loads a folder. `scene` is the first scene, and `settings` are laid over tickwork.yaml.
        """

    @property
    def folder(self) -> pathlib.Path: ...

    @property
    def name(self) -> str: ...

    @property
    def scenes(self) -> list[str]: ...

    @property
    def prefabs(self) -> list[str]: ...

    @property
    def actions(self) -> list[str]:
        """The names that `World.set_input` takes."""

    def __getstate__(self) -> tuple[str, pathlib.Path, list[tuple[str, str]]]: ...

    def __setstate__(self, arg: tuple[str, str | os.PathLike, Sequence[tuple[str, str]]], /) -> None: ...

class Entity:
    """A checked handle to an entity. It keeps its world alive."""

    def __eq__(self, other: object, /) -> bool: ...

    def __hash__(self) -> int: ...

    @property
    def alive(self) -> bool:
        """Whether it exists and has not been destroyed."""

    @property
    def position(self) -> tuple[float, float, float]:
        """In the world, in metres."""

    @position.setter
    def position(self, value: Sequence[float] | numpy.typing.NDArray[Any], /) -> None: ...

    @property
    def rotation(self) -> tuple[float, float, float, float]:
        """
        In the world, as the quaternion (x, y, z, w). Three numbers set it as Euler angles in degrees.
        """

    @rotation.setter
    def rotation(self, value: Sequence[float] | numpy.typing.NDArray[Any], /) -> None: ...

    @property
    def scale(self) -> tuple[float, float, float]:
        """Relative to the parent."""

    @scale.setter
    def scale(self, value: Sequence[float] | numpy.typing.NDArray[Any], /) -> None: ...

    @property
    def forward(self) -> tuple[float, float, float]:
        """Where its +Z points in the world."""

    @property
    def id(self) -> int:
        """A number that is the same in a clone, a save and a pickle."""

    @property
    def name(self) -> str: ...

    @property
    def tags(self) -> list[str]: ...

    @property
    def active(self) -> bool:
        """
        Whether it and every ancestor are switched on. Setting it switches this entity.
        """

    @active.setter
    def active(self, arg: bool, /) -> None: ...

    @property
    def parent(self) -> Entity | None: ...

    @property
    def children(self) -> list[Entity]: ...

    @property
    def components(self) -> list[Component]:
        """In the order in which they run."""

    def child(self, path: str) -> Entity | None:
        """Finds a descendant by its path from here."""

    def __getitem__(self, arg: str, /) -> Component:
        """Returns its first component of a type, or raises Error."""

    def component(self, type: str, key: str = '') -> Component | None:
        """Finds its first component of a type, or the one with that key."""

    def add_component(self, type: str, fields: Mapping[str, Any] | None = None) -> Component:
        """Adds a component, which has the fields before its OnCreate."""

    def teleport(self, position: Sequence[float] | numpy.typing.NDArray[Any]) -> None:
        """Moves it without passing through the triggers on the way."""

    def destroy(self) -> None:
        """Destroys it with its descendants."""

    def __repr__(self) -> str: ...

class Component:
    """A checked handle to a component or a service."""

    def __eq__(self, other: object, /) -> bool: ...

    def __hash__(self) -> int: ...

    @property
    def alive(self) -> bool:
        """Whether it exists and has not been destroyed."""

    @property
    def entity(self) -> Entity | None:
        """None for a service of the world."""

    @property
    def type(self) -> str: ...

    @property
    def key(self) -> str:
        """What tells it from the entity's other components."""

    @property
    def fields(self) -> list[str]:
        """The names of its fields."""

    @property
    def enabled(self) -> bool: ...

    @enabled.setter
    def enabled(self, arg: bool, /) -> None: ...

    def __getitem__(self, arg: str, /) -> Any:
        """Returns a copy of a field, or of a part such as `stats.hp`."""

    def __setitem__(self, field: str, value: object | None) -> None:
        """Sets a field or a part of one, with the checks that a scene file gets."""

    def remove(self) -> None:
        """Removes it from its entity."""

    def __repr__(self) -> str: ...

class Snapshot:
    """A moment of a world, in memory. It never changes."""

class World:
    """One running game. Use it from one thread at a time."""

    def __init__(self, project: Project, *, seed: int | None = None, quiet: bool = False, raise_errors: bool = True, save_folder: str | os.PathLike | None = None) -> None:
        """
        Starts the first scene. `quiet` drops what it prints. Without `raise_errors`, a script's error warns.
        """

    def step(self, frames: int = 1, *, fps: float = 60.0) -> None:
        """
        Runs frames of 1/fps seconds without the GIL, and stops early if the game quits.
        """

    def set_input(self, action: str, value: float, *, player: int = 1) -> None:
        """Sets an action from the next frame on, until it is set again."""

    def load_scene(self, name: str) -> None:
        """Changes the scene at the end of the next frame."""

    def close(self) -> None:
        """Ends the run with its last callbacks, and frees the world."""

    @property
    def project(self) -> Project: ...

    @property
    def scene(self) -> str: ...

    @property
    def frame(self) -> int:
        """How many frames have run."""

    @property
    def tick(self) -> int:
        """How many ticks have run."""

    @property
    def time(self) -> float:
        """Seconds of game time."""

    @property
    def has_quit(self) -> bool:
        """Whether the game has called `world.Quit()`."""

    def __getitem__(self, arg: str, /) -> Entity:
        """Returns the entity of a name or a path, or raises Error."""

    def find(self, name: str) -> Entity | None:
        """Finds the first entity of a name, or the one at a path."""

    def find_by_id(self, id: int) -> Entity | None: ...

    def find_by_tag(self, tag: str) -> list[Entity]: ...

    def find_by_component(self, type: str) -> list[Entity]: ...

    def entities(self) -> list[Entity]:
        """Returns all entities. Like every list, it is in entity order."""

    def service(self, type: str) -> Component:
        """Returns a service of the world, or raises Error."""

    def spawn(self, prefab: str, *, name: str = '', position: Sequence[float] | numpy.typing.NDArray[Any] | None = None, rotation: Sequence[float] | numpy.typing.NDArray[Any] | None = None, parent: Entity | None = None, fields: Mapping[str, Any] | None = None) -> Entity:
        """
        Creates a prefab. The keys of `fields` are as in `Health.hp` and `Head/Light.range`.
        """

    def read(self, type: str, field: str) -> numpy.typing.NDArray[Any]:
        """
        Copies a field into an array, with a row for each entity of `find_by_component(type)`.
        """

    def read_ids(self, type: str) -> numpy.typing.NDArray[numpy.int64]:
        """Returns the id of each row's entity."""

    def read_positions(self, type: str) -> numpy.typing.NDArray[numpy.float32]:
        """Returns the position of each row's entity, in the world."""

    def read_rotations(self, type: str) -> numpy.typing.NDArray[numpy.float32]:
        """
        Returns the rotation of each row's entity, in the world and as (x, y, z, w).
        """

    def snapshot(self) -> Snapshot:
        """
        Captures this moment in memory, in a time that follows what has changed.
        """

    def restore(self, snapshot: Snapshot) -> None:
        """Goes to a snapshot of any world of the same Project."""

    def clone(self) -> World:
        """Returns a world in the same state that goes its own way."""

    def save(self, file: str | os.PathLike) -> None:
        """Writes a save, which `tickwork run --load` can resume."""

    def load(self, file: str | os.PathLike) -> None:
        """Replaces all state by that of a save."""

    def save_bytes(self) -> bytes:
        """Returns what `save` would write."""

    def load_bytes(self, save: bytes) -> None:
        """Replaces all state by what `save_bytes` returned."""

    def hash(self) -> int:
        """Returns the number that `tickwork run --hash` prints in hexadecimal."""

    def start_recording(self, file: str | os.PathLike, *, light: bool = False) -> None:
        """
        Records from now on, for `tickwork replay` and `tickwork play --replay`.
        """

    def stop_recording(self) -> None:
        """Finishes the recording, if there is one."""

    def __getstate__(self) -> tuple[Project, bool, bool, bytes]: ...

    def __setstate__(self, arg: tuple[Project, bool, bool, bytes], /) -> None: ...

def step_all(worlds: Sequence[World], frames: int = 1, *, fps: float = 60.0, threads: int = 1) -> None:
    """
    Steps each world as `World.step` does, on that many threads and without the GIL.
    """
