"""One WebSocket session with a world, as docs/protocol.md specifies it."""

from __future__ import annotations

import contextlib
import time
from collections import deque
from typing import Any, Mapping

import msgpack
import websocket

from .documents import write_json
from .errors import Error, Unreachable, error_of
from .transport import NETWORK_FAILURES, Transport

PROTOCOL = 1
# The server pings every 20 s.
LONGEST_SILENCE_SECONDS = 60.0
SHORTEST_WAIT_SECONDS = 0.001
# After any other code it is worth connecting again.
FINAL_CLOSE_CODES = {
    4401: ("unauthenticated", "the token has expired, or the world now needs one"),
    4403: ("permission_denied", "an admin has kicked this player"),
    4404: ("not_found", "the world was deleted"),
}


class Session:
    """Any method raises Unreachable when the connection is lost."""

    def __init__(
        self, transport: Transport, world_path: str, after: int | None, timeout: float
    ) -> None:
        self._transport = transport
        # In a `subscribe`, `after` would repeat any event that came since the handshake.
        self._socket = transport.open_socket(world_path, {"after": after}, timeout)
        self._silent_seconds = 0.0
        self._early: deque[dict[str, Any]] = deque()
        self._timeout = timeout

    def begin(self, subscription: Mapping[str, Any]) -> dict[str, Any]:
        """Subscribes, and returns the `hello` once the server has agreed."""
        hello = self._read_promptly()
        if hello["protocol"] != PROTOCOL:
            raise Error("unsupported", f"the server speaks protocol {hello['protocol']}")
        self.send({"op": "subscribe", "id": 1, **subscription})
        while "type" in (message := self._read_promptly()):
            self._early.append(message)
        if not message["ok"]:
            raise error_of(message)
        return hello

    def send(self, command: Mapping[str, Any]) -> None:
        # If this fails, reading does too, but only after the messages that came before.
        with contextlib.suppress(*NETWORK_FAILURES):
            self._socket.send(write_json(command))

    def receive(self, deadline: float) -> dict[str, Any] | None:
        """The next message, or None if none has come by `deadline` on the monotonic clock."""
        return self._early.popleft() if self._early else self._read(deadline)

    def close(self) -> None:
        with contextlib.suppress(*NETWORK_FAILURES):
            self._socket.send_close()
        self._socket.shutdown()

    def _read_promptly(self) -> dict[str, Any]:
        message = self._read(time.monotonic() + self._timeout)
        if message is None:
            raise self._transport.unreachable("timed out")
        return message

    def _read(self, deadline: float) -> dict[str, Any] | None:
        while True:
            wait = min(deadline - time.monotonic(), LONGEST_SILENCE_SECONDS - self._silent_seconds)
            wait = max(wait, SHORTEST_WAIT_SECONDS)
            try:
                self._socket.settimeout(wait)
                opcode, data = self._socket.recv_data(control_frame=True)
            except websocket.WebSocketTimeoutException:
                self._silent_seconds += wait
                if self._silent_seconds >= LONGEST_SILENCE_SECONDS:
                    raise self._transport.unreachable("it has fallen silent") from None
                return None
            except NETWORK_FAILURES as failure:
                raise self._transport.unreachable(failure) from None
            self._silent_seconds = 0
            if opcode == websocket.ABNF.OPCODE_BINARY:
                message: dict[str, Any] = msgpack.unpackb(data)
                return message
            if opcode == websocket.ABNF.OPCODE_CLOSE:
                raise closing_error(int.from_bytes(data[:2], "big"))


def closing_error(code: int) -> Error:
    if code in FINAL_CLOSE_CODES:
        return Error(*FINAL_CLOSE_CODES[code])
    return Unreachable(f"the server closed the connection with the code {code}")
