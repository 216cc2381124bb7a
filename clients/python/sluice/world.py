"""One world: its commands, and every way to read it."""

from __future__ import annotations

import io
import json
import operator
import re
from typing import Any, Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from .documents import write_json
from .errors import Gap
from .generated import Commands
from .messages import Event, Reply, State, readings
from .streams import EventStream, FrameStream, SummaryStream
from .transport import Transport

# These are answered only when their ticks have run.
LONG_OPS = ("step", "rewind")
NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")


def checked(name: str) -> str:
    """Any other text in a path could lead to another route."""
    if not NAME.fullmatch(name):
        raise ValueError(f"a name is 1 to 64 letters, digits, _ or -, not {name[:65]!r}")
    return name


def path_of(world: str) -> str:
    return f"/v1/worlds/{checked(world)}"


class World(Commands[Reply]):
    """A name on a server. It holds no connection and no state."""

    def __init__(self, transport: Transport, name: str) -> None:
        self.name = name
        self._transport = transport
        self._path = path_of(name)

    def __repr__(self) -> str:
        return f"<World {self.name} at {self._transport.url}>"

    def send(self, command: Mapping[str, Any]) -> Reply:
        """Sends one command, as a map with an `op`."""
        return Reply.read(self._post(command, [command]))

    def send_all(self, commands: Iterable[Mapping[str, Any]]) -> list[Reply]:
        """Applies the commands in one tick, all or none."""
        listed = list(commands)
        replies = self._post(listed, listed)["replies"] if listed else []
        return [Reply.read(reply) for reply in replies]

    def batch(self) -> Batch:
        """Collects commands in a `with` block, to apply them at its end, all or none."""
        return Batch(self)

    def state(self) -> State:
        """The summary of the last finished tick, with the scene and the hash."""
        return State.read(self._transport.request_json("GET", self._path))

    def field(self, name: str, *, first: int | None = None) -> NDArray[np.float32]:
        """A field at full precision. Row 0 is y = 0. `first` takes only so many particles."""
        path = f"{self._path}/fields/{checked(name)}.npy"
        saved = self._transport.request("GET", path, {"first": first})
        values: NDArray[np.float32] = np.load(io.BytesIO(saved))
        return values

    def history(
        self, *, first_tick: int | None = None, last_tick: int | None = None
    ) -> dict[str, NDArray[Any]]:
        """The columns `tick`, `time` and one for each probe, over the recent ticks that are kept.

        NaN is nothing to measure. `pandas.DataFrame` takes the result as it is.
        """
        query = {"from": first_tick, "to": last_tick}
        history = self._transport.request_json("GET", f"{self._path}/probes", query)
        return {
            "tick": np.array(history["tick"], dtype=np.int64),
            "time": readings(history["time"]),
            **{name: readings(values) for name, values in history["probes"].items()},
        }

    def past_events(self, *, after: int | None = None) -> list[Event]:
        """The events that are kept, of every epoch, or all whose `seq` is above `after`.

        Raises Gap if some of those after `after` are not kept.
        """
        page = self._transport.request_json("GET", f"{self._path}/events", {"after": after})
        if "gap" in page and after is not None:
            raise Gap(page["gap"]["after"], page["gap"]["next"])
        return [Event.read(event) for event in page["events"]]

    def events(self, *, after: int | None = None, timeout: float | None = None) -> EventStream:
        """Every event from this call on, or from the one after that `seq`."""
        if after is not None and operator.index(after) < 0:
            raise ValueError("after must be 0 or the seq of an event")
        return EventStream(self._transport, self._path, timeout, after)

    def frames(self, *fields: str, rate: float = 30, timeout: float | None = None) -> FrameStream:
        """The fields as they are now, and then up to `rate` times a second while they change."""
        if not fields:
            raise ValueError("name at least one field")
        return FrameStream(self._transport, self._path, timeout, fields, rate)

    def summaries(self, *, rate: float = 10, timeout: float | None = None) -> SummaryStream:
        """Up to `rate` summaries a second."""
        if not rate > 0:
            raise ValueError("the rate must be above 0")
        return SummaryStream(self._transport, self._path, timeout, rate)

    def checkpoint(self) -> bytes:
        """The file for `sluice run --from`."""
        return self._transport.request("GET", f"{self._path}/checkpoint")

    def journal(self) -> bytes:
        """The commands since that checkpoint, as the file for `sluice run --commands`."""
        return self._transport.request("GET", f"{self._path}/journal")

    def delete(self) -> None:
        self._transport.request("DELETE", self._path)

    def _post(self, document: object, commands: list[Mapping[str, Any]]) -> Any:
        return self._transport.request_json(
            "POST",
            f"{self._path}/commands",
            body=write_json(document),
            may_take_long=any(command.get("op") in LONG_OPS for command in commands),
        )


class Batch(Commands[None]):
    """Sends nothing if its block raises. Afterwards `replies` has one for each command."""

    def __init__(self, world: World) -> None:
        self.replies: list[Reply] = []
        self._world = world
        self._commands: list[Any] | None = None

    def send(self, command: Mapping[str, Any]) -> None:
        if self._commands is None:
            raise ValueError("a batch takes commands only inside its `with` block")
        # A copy, since the caller may go on to change an array that is in it.
        self._commands.append(json.loads(write_json(command)))

    def __enter__(self) -> Batch:
        self.replies = []
        self._commands = []
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        commands, self._commands = self._commands or [], None
        if failure is None:
            self.replies = self._world.send_all(commands)
