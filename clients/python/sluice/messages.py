"""What the server says, as objects. docs/protocol.md and docs/http.md explain each key."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from typing import Any, Literal, Mapping, TypeVar

import numpy as np
from numpy.typing import NDArray

Self = TypeVar("Self", bound="Message")


@dataclass(frozen=True)
class Message:
    @classmethod
    def read(cls: type[Self], message: Mapping[str, Any]) -> Self:
        """Leaves out the keys that the class lacks, such as those of a later server."""
        return cls(**{key.name: message[key.name] for key in fields(cls) if key.name in message})


@dataclass(frozen=True)
class Listing(Message):
    """While a cluster's world is not `available`, where it stands is unknown."""

    name: str
    kind: str
    epoch: int | None = None
    tick: int | None = None
    paused: bool | None = None
    viewers: int = 0
    available: bool = True


@dataclass(frozen=True)
class Event(Message):
    """A trigger was entered or left. With `error`, its command failed or the world stopped."""

    world: str
    seq: int
    epoch: int
    tick: int
    time: float
    utc: str
    trigger: str | None = None
    edge: Literal["enter", "exit"] | None = None
    value: float | None = None
    probes: dict[str, float | None] = field(default_factory=dict)
    error: dict[str, str] | None = None


@dataclass(frozen=True)
class Summary(Message):
    world: str
    epoch: int
    tick: int
    time: float
    paused: bool
    probes: dict[str, float | None]
    triggers: dict[str, bool]
    bodies: dict[str, dict[str, Any]]
    stats: dict[str, Any]
    fittings: dict[str, dict[str, Any]] = field(default_factory=dict)
    stopped: dict[str, str] | None = None


@dataclass(frozen=True)
class State(Summary):
    """A summary, and what the server adds when it is asked for one."""

    scene: dict[str, Any] = field(default_factory=dict, repr=False)
    backend: str = ""
    hash: str = ""
    saves: dict[str, dict[str, int]] = field(default_factory=dict)
    earliest_tick: int = 0


@dataclass(frozen=True, eq=False)
class Reply:
    """`tick` applies a change, or is the last finished. Only `sample` has `values`."""

    tick: int
    values: NDArray[np.float64]

    @staticmethod
    def read(reply: Mapping[str, Any]) -> Reply:
        return Reply(reply["tick"], readings(reply.get("values", [])))


def readings(values: list[float | None]) -> NDArray[np.float64]:
    """NumPy turns None into NaN."""
    return np.array(values, dtype=np.float64)
