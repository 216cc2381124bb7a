"""What each room and each viewer costs, found by adding one kind of load at a time to one node."""

import math
import time

from .crowd import Crowd
from .meter import SETTLING_SECONDS, Counters, crowd_counters, measure_rates, megabits
from .nats import BLOB_STREAM, LOG_STREAM
from .plan import Plan, Row, Tables
from .processes import Failure
from .rig import Rig

TICK_RATE = 60
# A node holds its rooms while they run this share of their ticks, and no stroke is refused.
HELD_SHARE = 0.98
GROWTH = 1.4
SPECK = {"cells": [16, 16], "dye_cells": [16, 16]}
LONGEST_STROKE_SECONDS = 60

Figures = dict[str, float]


class Venue:
    """Rooms on one node, whose players and viewers come through two relays."""

    def __init__(self, rig: Rig) -> None:
        rig.start(node_count=1)
        self.rig = rig
        self.node = rig.nodes[0]
        self.worlds: list[str] = []
        self.crowd = Crowd(rig, rig.relays, rig.plan.processes)

    def add_rooms(self, count: int) -> list[str]:
        added = [f"room{len(self.worlds) + index}" for index in range(count)]
        for world in added:
            self.rig.relays[0].ask(f"PUT /v1/worlds/{world}", self.rig.plan.room())
        self.worlds += added
        return added

    def time_commits(self, seconds: float, idle_cores: float) -> float:
        """NATS's processor time for each command of a caller who waits for every reply."""
        relay, nats = self.rig.relays[0], self.rig.nats
        relay.ask("PUT /v1/worlds/ledger?paused=1", {**self.rig.plan.room(), **SPECK})
        before, started, count = nats.cpu_seconds(), time.monotonic(), 0
        while (spent := time.monotonic() - started) < seconds:
            relay.ask("POST /v1/worlds/ledger/set", {"params": {"dye_decay": count % 2}})
            count += 1
        used = nats.cpu_seconds() - before - idle_cores * spent
        relay.ask("DELETE /v1/worlds/ledger")
        return used / count

    def set_adrift(self, seconds: float) -> None:
        """Two lasting strokes keep each room's frames coming, with no further command."""
        line: Row = {"at": [0.3, 0.3], "to": [0.4, 0.7], "radius": 0.05, "seconds": seconds}
        strokes = [
            {"op": "force", **line, "velocity": [2 * seconds, 0]},
            {"op": "dye", **line, "dye": [seconds, seconds / 2, 0]},
        ]
        for world in self.worlds:
            self.rig.relays[0].ask(f"POST /v1/worlds/{world}/commands", strokes)

    def measure(self, seconds: float, more: Counters | None = None) -> Figures:
        """Rates, and how things then stand. Both relays are summed, and all NATS servers."""
        rig, node = self.rig, self.node
        counters: Counters = {
            "ticks": lambda: sum(node.metric("sluice_tick_seconds_count")),
            "stepping": lambda: sum(node.metric("sluice_tick_seconds_sum")),
            "encoding": lambda: sum(node.metric("sluice_encoding_seconds_total")),
            "commits": lambda: int(rig.nats.stream(LOG_STREAM)["last_seq"]),
            "node_out": lambda: rig.nats.traffic(node.name, "in_bytes"),
            "node_in": lambda: rig.nats.traffic(node.name, "out_bytes"),
            "node_cpu": node.cpu_seconds,
            "node_loop": node.loop_seconds,
            "nats_cpu": rig.nats.cpu_seconds,
            "relay_cpu": lambda: sum(relay.cpu_seconds() for relay in rig.relays),
            "relay_loop": rig.relays[0].loop_seconds,
            **crowd_counters(self.crowd),
            **(more or {}),
        }
        return {
            **measure_rates(counters, seconds),
            "node_memory": node.resident_bytes(),
            "relay_memory": sum(relay.resident_bytes() for relay in rig.relays),
        }


def rise(before: Figures, after: Figures) -> Figures:
    return {name: value - before.get(name, 0) for name, value in after.items()}


def ratio(amount: float, count: float) -> float | None:
    return amount / count if count > 0 else None


def measure_units(venue: Venue, plan: Plan) -> Row:
    """Frames are added before players, whose commands cost so much more as to hide them."""
    rooms = max(plan.worlds // 2, 1)
    idle = venue.measure(plan.seconds / 3)
    commit_seconds = venue.time_commits(plan.seconds / 3, idle["nats_cpu"])
    venue.add_rooms(rooms)
    venue.set_adrift(min(2 * (plan.seconds + SETTLING_SECONDS) + 1, LONGEST_STROKE_SECONDS))
    adrift = venue.measure(plan.seconds)
    venue.crowd.watch(venue.worlds, 2)
    watched = venue.measure(plan.seconds)
    venue.crowd.stir(venue.worlds)
    first_piece, started = venue.rig.nats.stream(BLOB_STREAM)["last_seq"], time.monotonic()
    stirred = venue.measure(plan.seconds)

    more = Crowd(venue.rig, venue.rig.relays, plan.processes)
    each = max(plan.viewers[-1] // rooms, 1)
    more.watch(venue.worlds, each)
    crowded = venue.measure(plan.seconds, crowd_counters(more, "more_"))
    more.end()
    blobs = venue.rig.nats.stream(BLOB_STREAM)
    piece_rate = (blobs["last_seq"] - first_piece) / (time.monotonic() - started)

    stirring, watching, room = rise(watched, stirred), rise(adrift, watched), rise(idle, stirred)
    crowding, viewers = rise(stirred, crowded), each * rooms
    # The pieces that were written, at the mean size of those that are kept.
    checkpoint_rate = piece_rate * blobs["bytes"] / max(blobs["messages"], 1)
    return {
        "rooms": rooms,
        "ticks_s_each": stirred["ticks"] / rooms,
        "frames_s_each": stirred["frames"] / (2 * rooms),
        "stream_mbit_s": megabits(stirred["frame_bytes"]) / (2 * rooms),
        "node_cores_per_room": room["node_cpu"] / rooms,
        "of_which_encoding": room["encoding"] / rooms,
        "of_which_its_loop": room["node_loop"] / rooms,
        "node_cores_per_room_left_alone": rise(idle, adrift)["node_cpu"] / rooms,
        "tick_of_all_ms": ratio(1000 * stirred["stepping"], stirred["ticks"]),
        "node_mb_per_room": room["node_memory"] / 1e6 / rooms,
        "node_out_mbit_s_per_room": megabits(room["node_out"]) / rooms,
        "node_in_mbit_s_per_room": megabits(room["node_in"]) / rooms,
        "commits_s_per_room": stirring["commits"] / rooms,
        "checkpoint_bytes_s_per_room": checkpoint_rate / rooms,
        "nats_cores_idle": idle["nats_cpu"],
        "nats_cores_per_room": room["nats_cpu"] / rooms,
        "nats_cores_per_player": ratio(stirring["nats_cpu"], rooms * plan.players),
        "nats_us_per_command_with_own_commit": 1e6 * commit_seconds,
        "nats_us_per_frame_to_two_relays": ratio(1e6 * watching["nats_cpu"], watched["frames"] / 2),
        "relay_cores_per_player": ratio(stirring["relay_cpu"], rooms * plan.players),
        "relay_cores_per_watched_room": watching["relay_cpu"] / (2 * rooms),
        "relay_kb_per_watched_room": room["relay_memory"] / 1e3 / (2 * rooms),
        "more_viewers": viewers,
        "their_frames_s_each": crowded["more_frames"] / viewers,
        "relay_cores_per_viewer": crowding["relay_cpu"] / viewers,
        "relay_kb_per_viewer": crowding["relay_memory"] / 1e3 / viewers,
    }


def fill_node(venue: Venue, plan: Plan) -> list[Row]:
    """Adds stirred, watched rooms until the node no longer holds them."""
    rows: list[Row] = []
    while len(venue.worlds) < plan.most_worlds and (not rows or rows[-1]["is_held"]):
        rooms = min(math.ceil(GROWTH * len(venue.worlds)), plan.most_worlds)
        try:
            added = venue.add_rooms(rooms - len(venue.worlds))
            venue.crowd.stir(added)
            venue.crowd.watch(added, 2)
            found = venue.measure(2 * plan.seconds / 3)
        except (Failure, OSError) as failure:
            return [*rows, {"rooms": rooms, "is_held": False, "gave_out": f"{failure}"}]
        keeps_time = found["ticks"] >= HELD_SHARE * TICK_RATE * rooms
        rows.append(
            {
                "rooms": rooms,
                "ticks_s_each": found["ticks"] / rooms,
                "frames_s_each": found["frames"] / (2 * rooms),
                "tick_of_all_ms": ratio(1000 * found["stepping"], found["ticks"]),
                "node_loop_cores": found["node_loop"],
                "node_cores": found["node_cpu"],
                "nats_cores": found["nats_cpu"],
                "relay_loop_cores": found["relay_loop"],
                "both_relays_cores": found["relay_cpu"],
                "commits_s": found["commits"],
                "refusals_s": found["refusals"],
                "is_held": keeps_time and not found["refusals"],
            }
        )
    return rows


def measure_costs(plan: Plan) -> Tables:
    with Rig(plan) as rig:
        venue = Venue(rig)
        tables = {"What rooms and viewers cost": [measure_units(venue, plan)]}
        if rows := fill_node(venue, plan):
            tables["More and more rooms on one node"] = rows
    return tables
