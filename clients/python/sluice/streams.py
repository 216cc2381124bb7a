"""Iterators over what a world sends, which connect again whenever the connection is lost."""

from __future__ import annotations

import logging
import math
import random
import time
from abc import ABC, abstractmethod
from typing import Any, Generic, Sequence, TypeVar

from .errors import Error, Gap
from .frames import Snapshot, decode_frame
from .messages import Event, Summary
from .session import Session
from .transport import Transport

Item = TypeVar("Item")
Self = TypeVar("Self", bound="Stream[Any]")

FIRST_RETRY_SECONDS = 0.1
LONGEST_RETRY_SECONDS = 5.0
SHORTEST_HANDSHAKE_SECONDS = 1.0
PASSING_CODES = ("unreachable", "unavailable", "resource_exhausted")

log = logging.getLogger("sluice")
jitter = random.Random()  # Drawing from the global one would upset a seeded analysis.


class Stream(ABC, Generic[Item]):
    """It is connected when it is made, and reads only while its next item is asked for.

    With a `timeout`, waiting that many seconds for an item raises TimeoutError. It can be iterated
    further after that, and after a Gap or Ctrl-C.
    """

    def __init__(self, transport: Transport, world_path: str, timeout: float | None) -> None:
        self.timeout = timeout
        self._transport = transport
        self._world_path = world_path
        self._session: Session | None = None
        self._is_closed = False
        self._retry_seconds = 0.0
        self._connect(transport.timeout)

    def _subscription(self) -> dict[str, Any]:
        """The arguments of `subscribe` for a new session."""
        return {}

    def _last_seq(self) -> int | None:
        """The event after which a new session resumes."""
        return None

    @abstractmethod
    def _take(self, message: dict[str, Any]) -> Item | None:
        """Is given every message, `hello` too, and returns the item that one completes."""

    def __iter__(self: Self) -> Self:
        return self

    def __next__(self) -> Item:
        deadline = time.monotonic() + (math.inf if self.timeout is None else self.timeout)
        while not self._is_closed:
            message = self._receive(deadline)
            item = None if message is None else self._take(message)
            if item is not None:
                return item
            if time.monotonic() >= deadline:
                raise TimeoutError(f"nothing came within {self.timeout} s")
        raise StopIteration

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __del__(self) -> None:
        self._disconnect()

    def close(self) -> None:
        self._is_closed = True
        self._disconnect()

    def _receive(self, deadline: float) -> dict[str, Any] | None:
        try:
            message = (self._session or self._reconnect(deadline)).receive(deadline)
        except Error as error:
            self._disconnect()
            if error.code not in PASSING_CODES:
                raise
            if not self._retry_seconds:
                log.warning("Connecting again: %s", error)
            doubled = max(2 * self._retry_seconds, FIRST_RETRY_SECONDS)
            self._retry_seconds = min(doubled, LONGEST_RETRY_SECONDS)
            return None
        except KeyboardInterrupt:
            self._disconnect()  # A message may be half read.
            raise
        if message and message.get("type") == "service" and not message["available"]:
            log.warning("Waiting for the world: %s", message.get("message"))
        return message

    def _reconnect(self, deadline: float) -> Session:
        remaining = max(deadline - time.monotonic(), 0)
        time.sleep(min(self._retry_seconds * jitter.uniform(0.5, 1), remaining))
        patience = max(deadline - time.monotonic(), SHORTEST_HANDSHAKE_SECONDS)
        return self._connect(min(patience, self._transport.timeout))

    def _connect(self, timeout: float) -> Session:
        session = Session(self._transport, self._world_path, self._last_seq(), timeout)
        try:
            self._take(session.begin(self._subscription()))
        except BaseException:
            session.close()
            raise
        self._session = session
        self._retry_seconds = 0
        return session

    def _disconnect(self) -> None:
        if self._session:
            self._session.close()
        self._session = None


class EventStream(Stream[Event]):
    """Each event once and in order. `after` is the `seq` of the last that it gave."""

    def __init__(
        self, transport: Transport, world_path: str, timeout: float | None, after: int | None
    ) -> None:
        self.after = after
        super().__init__(transport, world_path, timeout)

    def _last_seq(self) -> int | None:
        return self.after

    def _take(self, message: dict[str, Any]) -> Event | None:
        kind = message.get("type")
        if kind == "hello" and self.after is None:
            self.after = message["seq"]
        if kind == "gap":
            self.after = message["next"] - 1
            raise Gap(message["after"], message["next"])
        if kind != "event":
            return None
        self.after = message["seq"]
        return Event.read(message)


class SummaryStream(Stream[Summary]):
    def __init__(
        self, transport: Transport, world_path: str, timeout: float | None, rate: float
    ) -> None:
        self._rate = rate
        super().__init__(transport, world_path, timeout)

    def _subscription(self) -> dict[str, Any]:
        return {"summary": self._rate}

    def _take(self, message: dict[str, Any]) -> Summary | None:
        return Summary.read(message) if message.get("type") == "summary" else None


class FrameStream(Stream[Snapshot]):
    """The chosen fields, a tick at a time. A slow reader falls behind, and then skips ticks."""

    def __init__(
        self,
        transport: Transport,
        world_path: str,
        timeout: float | None,
        fields: Sequence[str],
        rate: float,
    ) -> None:
        self._fields = list(dict.fromkeys(fields))
        self._rate = rate
        self._frames: dict[str, dict[str, Any]] = {}
        super().__init__(transport, world_path, timeout)

    def _subscription(self) -> dict[str, Any]:
        return {"fields": self._fields, "codec": "plain", "rate": self._rate}

    def _take(self, message: dict[str, Any]) -> Snapshot | None:
        if message.get("type") == "hello":
            self._frames = {}
        if message.get("type") != "frame":
            return None
        self._frames[message["field"]] = message
        moments = {(frame["epoch"], frame["tick"]) for frame in self._frames.values()}
        if len(self._frames) < len(self._fields) or len(moments) > 1:
            return None
        frames, self._frames = self._frames, {}
        if self._session:
            self._session.send({"op": "ack", "tick": message["tick"]})
        return Snapshot(
            epoch=message["epoch"],
            tick=message["tick"],
            fields={name: decode_frame(frames[name]) for name in self._fields},
            scales={name: frames[name]["scale"] for name in self._fields},
            bodies=message.get("bodies", {}),
        )
