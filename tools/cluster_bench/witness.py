"""A game's server, which writes and listens through a fault, and then checks what was kept."""

import json
import threading
import time

from .plan import Row
from .processes import Failure, wait_for
from .rig import Sluice
from .web import WebSocket, request

PAUSE_SECONDS = 0.02


def witnessed(scene: Row) -> Row:
    """Adds a probe to write to, and two triggers that turn a dial for each other for ever."""

    def flip(threshold: str, to: int) -> Row:
        then = [{"op": "set", "name": "dial", "values": {"input": to}}]
        return {"type": "trigger", "probe": "dial", threshold: 0.5, "hold": 0.2, "then": then}

    probes = {name: {"type": "probe", "input": 0} for name in ("mark", "dial")}
    return {**scene, "objects": {**probes, "high": flip("above", 0), "low": flip("below", 1)}}


class Witness:
    def __init__(self, front: Sluice, world: str) -> None:
        # When each command was acknowledged. Its number is its place here.
        self.acknowledged: list[float] = []
        self._front = front
        self._route = f"/v1/worlds/{world}"
        self._socket = WebSocket(front.port, world, front.admin, "&after=0")
        self._events: list[Row] = []
        self._is_writing = True
        self._failure: Exception | None = None
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()
        threading.Thread(target=self._listen, daemon=True).start()

    def has_written_since(self, moment: float) -> bool:
        if self._failure:
            raise Failure(f"{self._failure}")
        return bool(self.acknowledged) and self.acknowledged[-1] > moment

    def longest_wait(self, since: float) -> float:
        times = self.acknowledged[:]
        return max(after - before for before, after in zip(times, times[1:]) if after > since)

    def audit(self) -> list[str]:
        """Stops writing, and says what was lost or doubled."""
        self._is_writing = False
        wait_for("the last reply", lambda: not self._writer.is_alive())
        lines = self._front.fetch(f"GET {self._route}/journal").splitlines()
        marks = [each["values"]["input"] for each in map(json.loads, lines) if "values" in each]
        # A journal that is full has dropped its oldest.
        base = json.loads(lines[0])["base"]["tick"]
        first = marks[0] if base and marks else 0
        stored = self._front.ask(f"GET {self._route}/events")["events"]
        wait_for("the last event", lambda: len(self._events) >= len(stored) or self._failure)
        heard = self._events[:]
        checks = {
            "commands": marks == list(range(first, len(self.acknowledged))),
            "events": [each.get("seq") for each in heard] == list(range(1, len(heard) + 1)),
            "stored events": heard[:len(stored)] == stored,
            f"{self._failure}": not self._failure,
        }
        return [name for name, holds in checks.items() if not holds]

    def _write(self) -> None:
        is_answered = True
        try:
            while self._is_writing or not is_answered:
                number = len(self.acknowledged)
                body = {"name": "mark", "values": {"input": number}, "key": f"{number}"}
                line = f"POST {self._route}/set"
                status, answer = request(self._front.port, line, body, self._front.admin)
                if status not in (200, 503):
                    raise Failure(answer.decode())
                if is_answered := status == 200:
                    self.acknowledged.append(time.monotonic())
                time.sleep(PAUSE_SECONDS)
        except (Failure, OSError) as failure:
            self._failure = failure

    def _listen(self) -> None:
        try:
            while True:
                messages = [json.loads(text) for _, text in self._socket.receive()]
                self._events += [each for each in messages if each["type"] in ("event", "gap")]
        except (Failure, OSError) as failure:
            self._failure = failure
