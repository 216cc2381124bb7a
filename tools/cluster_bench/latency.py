"""What a relay adds to the time from a command to its reply, and to the frame that shows it."""

import json
import random
import select
import statistics
import time

from .plan import Plan, Row, Tables
from .processes import Failure
from .rig import Rig, Sluice
from .web import BINARY, WebSocket, pack_json, tick_of

TICK_SECONDS = 1 / 60
WARM_UP_SAMPLES = 5


class Prober:
    """A paused world is stepped with each command, so that no clock's phase is in its times."""

    def __init__(self, front: Sluice, scene: Row, is_paused: bool) -> None:
        self._front = front
        self._step = [{"op": "step"}] if is_paused else []
        front.ask(f"PUT /v1/worlds/probed?paused={int(is_paused)}", scene)
        query = "&fields=dye&codec=compact&rate=60"
        self._socket = WebSocket(front.port, "probed", front.admin, query)
        self.seconds: dict[str, list[float]] = {"reply": [], "frame": []}

    def sample(self, draw: random.Random) -> None:
        while select.select([self._socket], [], [], 0)[0]:
            self._socket.receive()
        dab: Row = {"at": [draw.uniform(0.2, 0.8), draw.uniform(0.2, 0.8)], "radius": 0.04}
        force = {"op": "force", **dab, "velocity": [draw.uniform(-1, 1), draw.uniform(-1, 1)]}
        message = pack_json([force, {"op": "dye", **dab, "dye": [1, 0.5, 0], "id": 1}, *self._step])
        arrivals: dict[int, float] = {}
        applied = None
        sent = time.perf_counter()
        self._socket.send(message)
        while applied is None or max(arrivals, default=-1) < applied:
            for opcode, received in self._socket.receive():
                waited = time.perf_counter() - sent
                if opcode == BINARY:
                    arrivals.setdefault(tick_of(received), waited)
                elif "type" not in (reply := json.loads(received)):
                    if not reply["ok"]:
                        raise Failure(reply["error"]["message"])
                    applied = reply["tick"]
                    self.seconds["reply"].append(waited)
        self.seconds["frame"].append(min(at for tick, at in arrivals.items() if tick >= applied))

    def end(self) -> None:
        self._socket.socket.close()
        self._front.ask("DELETE /v1/worlds/probed")


def compare(lone: list[float], relayed: list[float]) -> Row:
    row: Row = {"samples": len(lone)}
    for name, seconds in (("lone", lone), ("relay", relayed)):
        row[f"{name}_median_ms"] = 1000 * statistics.median(seconds)
        row[f"{name}_p99_ms"] = 1000 * statistics.quantiles(seconds, n=100, method="inclusive")[-1]
    return {**row, "added_median_ms": row["relay_median_ms"] - row["lone_median_ms"]}


def measure_latency(plan: Plan) -> Tables:
    rows = []
    draw = random.Random(1)
    with Rig(plan) as rig:
        rig.start()
        fronts = [rig.add_lone_server(), rig.relays[0]]
        for is_paused in (True, False):
            probers = [Prober(front, plan.room(), is_paused) for front in fronts]
            end = time.monotonic() + 2.5 * plan.seconds
            while time.monotonic() < end or len(probers[0].seconds["frame"]) < 2 * WARM_UP_SAMPLES:
                # Each waits at least a tick between its own samples, so no rate holds a frame.
                for prober in probers:
                    time.sleep(TICK_SECONDS * (0.6 if is_paused else draw.random()))
                    prober.sample(draw)
            for until in ("reply", "frame"):
                lone, relayed = (prober.seconds[until][WARM_UP_SAMPLES:] for prober in probers)
                world = "paused, stepped" if is_paused else "running"
                rows.append({"world": world, "command_to": until, **compare(lone, relayed)})
            for prober in probers:
                prober.end()
    return {"What a relay adds": rows}
