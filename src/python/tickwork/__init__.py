"""A deterministic gameplay runtime: load a project, step its worlds, and read and write their state.

`tickwork.gym` wraps a project for Gymnasium.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from ._core import Component, Entity, Project, Snapshot, World, step_all
from ._core import version as __version__

__all__ = ["CallbackError", "Component", "Diagnostic", "Entity", "Error", "Project", "ProjectWarning", "Snapshot",
           "World", "__version__", "step_all"]


@dataclass(frozen=True)
class Diagnostic:
    """One problem. `file` is relative to the project, and a place that is unknown is "" and 0."""

    message: str
    file: str
    line: int
    column: int
    notes: tuple[str, ...]


class Error(Exception):
    """A mistake in the project or by the caller. The call that raised it has changed nothing."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


class CallbackError(Error):
    """Scripts failed during a call. Each failure ended only its own callback, so the world is whole and can go on."""


class ProjectWarning(UserWarning):
    """What the command line would print as a warning."""
