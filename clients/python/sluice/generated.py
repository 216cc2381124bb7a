# Generated from the tables in the source by: cmake --build build --target generate

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import Any, Generic, Literal, Mapping, Sequence, TypeVar, Union

from numpy.typing import NDArray

Result = TypeVar("Result")
Numbers = Union[Sequence[float], NDArray[Any]]


class Commands(ABC, Generic[Result]):
    """An argument that is None is left out, and has the server's default."""

    @abstractmethod
    def send(self, command: Mapping[str, Any]) -> Result:
        """Takes one command, as a map with an `op`."""

    def _send_given(self, command: Mapping[str, Any]) -> Result:
        return self.send({key: value for key, value in command.items() if value is not None})

    def force(
        self,
        at: Numbers,
        *,
        velocity: Numbers | None = None,
        pull: float | None = None,
        radius: float | None = None,
        to: Numbers | None = None,
        seconds: float | None = None,
        key: str | None = None,
    ) -> Result:
        """
        Stirs the fluid, with `velocity`, `pull` or both.

        velocity: Added to the flow. In m/s.
        pull: Added towards `at`, or away from it if negative. In m/s. Default: 0.
        at: The centre of the dab, where it has its full value. In m.
        radius: The dab falls off as exp(-d²/radius²). In m. Default: 0.05.
        to: Draws a line to here, adding one dab for each `radius` of the way. In m.
        seconds: Spreads the same total over this time. 0 adds it all in one tick. In s. Default: 0.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "force",
            "velocity": velocity,
            "pull": pull,
            "at": at,
            "radius": radius,
            "to": to,
            "seconds": seconds,
            "key": key,
        })

    def dye(
        self,
        dye: Numbers,
        at: Numbers,
        *,
        radius: float | None = None,
        to: Numbers | None = None,
        seconds: float | None = None,
        key: str | None = None,
    ) -> Result:
        """
        Adds dye.

        dye: Added to the dye, as linear red, green and blue.
        at: The centre of the dab, where it has its full value. In m.
        radius: The dab falls off as exp(-d²/radius²). In m. Default: 0.05.
        to: Draws a line to here, adding one dab for each `radius` of the way. In m.
        seconds: Spreads the same total over this time. 0 adds it all in one tick. In s. Default: 0.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "dye",
            "dye": dye,
            "at": at,
            "radius": radius,
            "to": to,
            "seconds": seconds,
            "key": key,
        })

    def pour(
        self,
        at: Numbers,
        *,
        radius: float | None = None,
        velocity: Numbers | None = None,
        dye: Numbers | None = None,
        key: str | None = None,
    ) -> Result:
        """
        Fills a ball with liquid, in a liquid world.

        at: The centre of the ball. In m.
        radius: Its radius. In m. Default: 0.05.
        velocity: Of the new liquid. In m/s.
        dye: Of the new liquid, as linear red, green and blue.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "pour",
            "at": at,
            "radius": radius,
            "velocity": velocity,
            "dye": dye,
            "key": key,
        })

    def valve(
        self,
        name: str,
        opening: float,
        *,
        key: str | None = None,
    ) -> Result:
        """
        Turns an object's `opening`.

        name: An object that has an `opening`.
        opening: 0 is shut and 1 is fully open.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "valve",
            "name": name,
            "opening": opening,
            "key": key,
        })

    def sample(
        self,
        at: Sequence[Numbers] | NDArray[Any],
        *,
        measure: Literal[
            "ink",
            "dye.r",
            "dye.g",
            "dye.b",
            "speed",
            "velocity.x",
            "velocity.y",
            "velocity.z",
            "pressure",
            "density",
            "vorticity",
            "level",
        ] | None = None,
        key: str | None = None,
    ) -> Result:
        """
        Reads a measure at points, and replies with `values`. A point outside the world or in a
        solid gives null.

        at: The points to read. In m.
        measure: What to read. `ink` is red plus green plus blue. Only a grid has `vorticity`, and
            only a liquid `level`. Default: "ink".
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "sample",
            "at": at,
            "measure": measure,
            "key": key,
        })

    def cursor(
        self,
        at: Numbers | None = None,
        *,
        name: str | None = None,
        key: str | None = None,
    ) -> Result:
        """
        Shows the caller's cursor to the others.

        at: Where it is. Null hides it. In m.
        name: What a guest is called, for as long as its WebSocket lasts. A player whose token has a
            `sub` goes by that.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "cursor",
            "at": at,
            "name": name,
            "key": key,
        })

    def put(
        self,
        name: str,
        object: Mapping[str, Any],
        *,
        key: str | None = None,
    ) -> Result:
        """
        Adds an object, or replaces the one of that name.

        name: The object's name.
        object: The object, as a scene would have it.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "put",
            "name": name,
            "object": object,
            "key": key,
        })

    def remove(
        self,
        name: str | None = None,
        *,
        owner: str | None = None,
        key: str | None = None,
    ) -> Result:
        """
        Removes objects.

        name: The object to remove.
        owner: A player, all of whose objects are removed.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "remove",
            "name": name,
            "owner": owner,
            "key": key,
        })

    def move(
        self,
        name: str,
        *,
        to: Numbers | None = None,
        rotation: float | Numbers | None = None,
        seconds: float | None = None,
        key: str | None = None,
    ) -> Result:
        """
        Moves an object, turns it, or both.

        name: An object that has a shape.
        to: Its new `position`: where its centre goes. In m.
        rotation: Its new `rotation`. In rad.
        seconds: How long it glides there, pushing the fluid. 0 jumps. A body is drawn there by a
            spring. In s. Default: 0.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "move",
            "name": name,
            "to": to,
            "rotation": rotation,
            "seconds": seconds,
            "key": key,
        })

    def set(
        self,
        name: str | None = None,
        *,
        values: Mapping[str, Any] | None = None,
        params: Mapping[str, Any] | None = None,
        look: Mapping[str, Any] | None = None,
        play: Mapping[str, Any] | None = None,
        maps: Mapping[str, Any] | None = None,
        key: str | None = None,
    ) -> Result:
        """
        Changes part of an object, or else any of the scene's sections.

        name: The object that `values` are for.
        values: Merged into the object, which keeps its state. Null removes a key.
        params: Merged into the scene's `params`.
        look: Merged into the scene's `look`.
        play: Merged into the scene's `play`.
        maps: A pipe world's new `mask`, `flow_map` or `source_map`. Null takes one away.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "set",
            "name": name,
            "values": values,
            "params": params,
            "look": look,
            "play": play,
            "maps": maps,
            "key": key,
        })

    def pause(
        self,
        *,
        key: str | None = None,
    ) -> Result:
        """
        Stops the world's clock.

        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "pause",
            "key": key,
        })

    def resume(
        self,
        *,
        key: str | None = None,
    ) -> Result:
        """
        Starts a paused world again.

        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "resume",
            "key": key,
        })

    def step(
        self,
        ticks: int | None = None,
        *,
        key: str | None = None,
    ) -> Result:
        """
        Runs ticks of a paused world, and replies when they have run.

        ticks: How many ticks to run. Default: 1.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "step",
            "ticks": ticks,
            "key": key,
        })

    def reset(
        self,
        *,
        key: str | None = None,
    ) -> Result:
        """
        Starts the world over, in a new epoch.

        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "reset",
            "key": key,
        })

    def save(
        self,
        name: str,
        *,
        forget: bool | None = None,
        key: str | None = None,
    ) -> Result:
        """
        Keeps the world as it is now, under a name.

        name: The save's name. It replaces one of that name.
        forget: Deletes the save instead. Default: false.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "save",
            "name": name,
            "forget": forget,
            "key": key,
        })

    def load(
        self,
        name: str,
        *,
        key: str | None = None,
    ) -> Result:
        """
        Goes on from a save, in a new epoch.

        name: One of this world's saves.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "load",
            "name": name,
            "key": key,
        })

    def rewind(
        self,
        tick: int,
        *,
        key: str | None = None,
    ) -> Result:
        """
        Goes on from the end of an earlier tick, in a new epoch.

        tick: A tick of this epoch, from the world's `earliest_tick` on.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "rewind",
            "tick": tick,
            "key": key,
        })

    def fork(
        self,
        world: str,
        *,
        key: str | None = None,
    ) -> Result:
        """
        Makes a new world that goes on from where this one is.

        world: The new world's name.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "fork",
            "world": world,
            "key": key,
        })

    def clear(
        self,
        *,
        key: str | None = None,
    ) -> Result:
        """
        Wipes the dye, and leaves the flow.

        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "clear",
            "key": key,
        })

    def kick(
        self,
        player: str,
        *,
        seconds: float | None = None,
        key: str | None = None,
    ) -> Result:
        """
        Closes a player's connections to the world, and keeps them out.

        player: As `change` and `presence` name them.
        seconds: How long they are kept out. 0 lets them back at once. In s. Default: 60.
        key: Makes a retry with the same key apply once.
        """
        return self._send_given({
            "op": "kick",
            "player": player,
            "seconds": seconds,
            "key": key,
        })
