"""Tokens, HTTP and WebSockets, to ports on loopback."""

import base64
import contextlib
import hashlib
import hmac
import http.client
import json
import os
import socket
import time
from typing import Any

from .processes import PATIENCE_SECONDS, Failure

TEXT, BINARY, CLOSE, PING, PONG = 1, 2, 8, 9, 10
# The MessagePack of a frame's key, and the sizes of the integers that may follow it.
TICK_KEY = b"\xa4tick"
INTEGER_SIZES = {0xCC: 1, 0xCD: 2, 0xCE: 4, 0xCF: 8}


def sign_token(secret: str, role: str, player: str) -> str:
    def spell(data: bytes) -> str:
        return base64.urlsafe_b64encode(data).decode().rstrip("=")

    claims = {"role": role, "sub": player, "exp": int(time.time()) + 3600}
    signed = ".".join(spell(json.dumps(part).encode()) for part in ({"alg": "HS256"}, claims))
    return f"{signed}.{spell(hmac.digest(secret.encode(), signed.encode(), hashlib.sha256))}"


def request(port: int, line: str, body: Any = None, token: str = "") -> tuple[int, bytes]:
    """`line` is a method and a path."""
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
    with contextlib.closing(connection):
        method, path = line.split()
        text = None if body is None else json.dumps(body)
        connection.request(method, path, text, {"Authorization": f"Bearer {token}"})
        response = connection.getresponse()
        return response.status, response.read()


def pack(opcode: int, payload: bytes) -> bytes:
    """A short message from a client. Its mask is zero, so it can be made once and sent often."""
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2, "big")
    return bytes([0x80 | opcode]) + length + bytes(4) + payload


def pack_json(command: Any) -> bytes:
    return pack(TEXT, json.dumps(command, separators=(",", ":")).encode())


def tick_of(frame: bytes) -> int:
    """A frame's `tick` comes before its `data`."""
    start = frame.index(TICK_KEY) + len(TICK_KEY)
    size = INTEGER_SIZES.get(frame[start])
    return int.from_bytes(frame[start + 1:start + 1 + size], "big") if size else frame[start]


class WebSocket:
    """It asks for JSON, so the binary messages are the frames."""

    def __init__(self, port: int, world: str, token: str, query: str = "") -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._unread = b""
        self._opcode = TEXT
        self._pieces: list[bytes] = []
        head = [
            f"GET /v1/worlds/{world}/ws?format=json&token={token}{query} HTTP/1.1",
            f"Host: 127.0.0.1:{port}",
            "Connection: Upgrade",
            "Upgrade: websocket",
            "Sec-WebSocket-Version: 13",
            f"Sec-WebSocket-Key: {base64.b64encode(os.urandom(16)).decode()}",
        ]
        self.send("\r\n".join([*head, "", ""]).encode())
        while b"\r\n\r\n" not in self._unread:
            self._read()
        answer, _, self._unread = self._unread.partition(b"\r\n\r\n")
        if not answer.startswith(b"HTTP/1.1 101"):
            raise Failure(f"a WebSocket was refused: {answer[:40]!r} {self._unread!r}")

    def fileno(self) -> int:
        return self.socket.fileno()

    def send(self, packed: bytes) -> None:
        self.socket.sendall(packed)

    def receive(self) -> list[tuple[int, bytes]]:
        """Waits for bytes, and returns the messages that they complete."""
        self._read()
        messages = []
        while piece := self._take_piece():
            first, payload = piece
            opcode = first & 0x0F
            if opcode == CLOSE:
                raise Failure(f"a WebSocket was closed: {payload!r}")
            if opcode == PING:
                self.send(pack(PONG, payload))
            if opcode in (PING, PONG):
                continue
            self._opcode = opcode or self._opcode
            self._pieces.append(payload)
            if first & 0x80:
                messages.append((self._opcode, b"".join(self._pieces)))
                self._pieces = []
        return messages

    def _read(self) -> None:
        more = self.socket.recv(1 << 16)
        if not more:
            raise Failure("a WebSocket was cut")
        self._unread += more

    def _take_piece(self) -> tuple[int, bytes] | None:
        unread = self._unread
        if len(unread) < 2:
            return None
        start = {126: 4, 127: 10}.get(unread[1], 2)
        end = start + (unread[1] if start == 2 else int.from_bytes(unread[2:start], "big"))
        if len(unread) < end:
            return None
        self._unread = unread[end:]
        return unread[0], unread[start:end]
