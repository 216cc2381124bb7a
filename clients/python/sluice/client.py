"""A server, and the worlds on it."""

from __future__ import annotations

import os
import ssl
from pathlib import Path
from typing import Any, Mapping

from .documents import read_scene_file, write_json
from .errors import Error
from .messages import Listing
from .transport import Query, Transport
from .world import NAME, World, path_of


class Client:
    """Made by `connect`. It holds no connection, so there is nothing to close."""

    def __init__(self, transport: Transport) -> None:
        self._transport = transport
        self.role: str = transport.request_json("GET", "/v1/caller")["role"]

    def __repr__(self) -> str:
        return f"<Client of {self._transport.url} as {self.role}>"

    def worlds(self) -> list[Listing]:
        """Those that the caller may view."""
        listings = self._transport.request_json("GET", "/v1/worlds")["worlds"]
        return [Listing.read(listing) for listing in listings]

    def world(self, name: str) -> World:
        """A world that exists."""
        self._transport.request("GET", f"{path_of(name)}/status")
        return World(self._transport, name)

    def create(
        self,
        name: str,
        scene: Mapping[str, Any] | str | os.PathLike[str],
        *,
        paused: bool = False,
        replace: bool = False,
        ttl: float | None = None,
    ) -> World:
        """Makes a world from a dict, YAML or JSON text, a file, or the name of a built-in scene.

        A str is text if it has a line break or starts with `{`, a built-in's name if it has no dot
        or slash, and otherwise a path. A file's images and meshes are sent with it.
        """
        query = {"paused": int(paused), "replace": int(replace), "ttl": ttl}
        path = path_of(name)
        if isinstance(scene, Mapping):
            self._transport.request("PUT", path, query, write_json(scene))
        elif isinstance(scene, str) and ("\n" in scene or scene.lstrip().startswith("{")):
            self._transport.request("PUT", path, query, scene.encode())
        elif isinstance(scene, str) and NAME.fullmatch(scene):
            self._transport.request("PUT", path, {**query, "scene": scene})
        else:
            self._put_file(path, query, Path(scene))
        return World(self._transport, name)

    def _put_file(self, path: str, query: Query, file: Path) -> None:
        try:
            self._transport.request("PUT", path, query, read_scene_file(file))
        except Error as error:
            if not error.message.startswith("body:"):
                raise
            raise Error(error.code, f"{file}{error.message[len('body'):]}", error.path) from None


def connect(
    url: str = "http://127.0.0.1:8080",
    token: str | None = None,
    *,
    timeout: float = 60,
    tls: ssl.SSLContext | None = None,
) -> Client:
    """Checks that the server answers and takes the token. `url` may be a link that holds one.

    `timeout` is the seconds of silence after which a request fails, but for `step` and `rewind`.
    `tls` replaces the system's trusted authorities.
    """
    return Client(Transport(url, token, timeout, tls))
