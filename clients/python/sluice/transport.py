"""Requests and WebSockets to one server. Only this module sees the token.

Each request has a connection of its own, so a client may be shared among threads and processes.
Every connection is direct and follows no redirect, so the token goes to no other host.
"""

from __future__ import annotations

import contextlib
import http.client
import json
import re
import ssl
from typing import Any, Mapping
from urllib.parse import parse_qs, urlencode, urlsplit

import websocket

from .errors import Error, Unreachable, error_of

Query = Mapping[str, Any]

NETWORK_FAILURES = (OSError, http.client.HTTPException, websocket.WebSocketException)
PAGE_OF_A_WORLD = re.compile(r"/w/[\w-]+(/dashboard)?$")


class Transport:
    def __init__(
        self, url: str, token: str | None, timeout: float, tls: ssl.SSLContext | None
    ) -> None:
        # No message here repeats the URL, which may hold a token or be one.
        parts = urlsplit(url.strip())
        if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
            raise ValueError("the URL must be like http://127.0.0.1:8080 or https://host/prefix")
        in_link = parse_qs(f"{parts.fragment}&{parts.query}").get("token")
        if token is None and in_link:
            token = in_link[0]
        if token is not None and not re.fullmatch(r"[\w.=-]+", token.strip(), re.ASCII):
            raise ValueError("the token is empty, or has characters that no token has")

        self._headers = {} if token is None else {"Authorization": f"Bearer {token.strip()}"}
        self._is_secure = parts.scheme == "https"
        self._host = parts.netloc
        self._prefix = PAGE_OF_A_WORLD.sub("", parts.path.rstrip("/"))
        self._tls = tls
        self.timeout = timeout
        self.url = f"{parts.scheme}://{self._host}{self._prefix}"

    def request(
        self,
        method: str,
        path: str,
        query: Query | None = None,
        body: bytes | None = None,
        *,
        may_take_long: bool = False,
    ) -> bytes:
        try:
            with contextlib.closing(self._connect()) as connection:
                if may_take_long:
                    connection.sock.settimeout(None)
                # A body that is too large is refused unread, and the answer says so.
                with contextlib.suppress(ConnectionError, ssl.SSLEOFError):
                    connection.request(method, self._target(path, query), body, self._headers)
                with connection.getresponse() as response:
                    answer = response.read()
        except NETWORK_FAILURES as failure:
            raise self.unreachable(failure) from None
        if response.status >= 300:
            raise self._refusal(response.status, answer)
        return answer

    def request_json(
        self,
        method: str,
        path: str,
        query: Query | None = None,
        body: bytes | None = None,
        *,
        may_take_long: bool = False,
    ) -> Any:
        answer = self.request(method, path, query, body, may_take_long=may_take_long)
        try:
            return json.loads(answer)
        except ValueError:
            raise Unreachable(f"what answers at {self.url} is not Sluice") from None

    def open_socket(self, world_path: str, query: Query, timeout: float) -> Any:
        scheme = "wss" if self._is_secure else "ws"
        url = f"{scheme}://{self._host}{self._target(f'{world_path}/ws', query)}"
        try:
            return websocket.create_connection(
                url,
                timeout,
                socket=self._connect(timeout).sock,
                header=dict(self._headers),
                suppress_origin=True,
                redirect_limit=0,
            )
        except websocket.WebSocketBadStatusException as failure:
            # The library drops the body of a refusal. A request meets the same one.
            self.request("GET", f"{world_path}/status")
            raise self._refusal(failure.status_code, b"") from None
        except NETWORK_FAILURES as failure:
            raise self.unreachable(failure) from None

    def unreachable(self, cause: object) -> Unreachable:
        return Unreachable(f"no answer from {self.url}: {cause}")

    def _connect(self, timeout: float | None = None) -> http.client.HTTPConnection:
        timeout = timeout or self.timeout
        connection = (
            http.client.HTTPSConnection(self._host, timeout=timeout, context=self._tls)
            if self._is_secure
            else http.client.HTTPConnection(self._host, timeout=timeout)
        )
        connection.connect()
        return connection

    def _target(self, path: str, query: Query | None) -> str:
        given = {name: value for name, value in (query or {}).items() if value is not None}
        return self._prefix + path + (f"?{urlencode(given)}" if given else "")

    def _refusal(self, status: int, answer: bytes) -> Error:
        try:
            return error_of(json.loads(answer))
        except (ValueError, KeyError, TypeError):
            return Unreachable(f"{self.url} answered with the HTTP status {status}")
