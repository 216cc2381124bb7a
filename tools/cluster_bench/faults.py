"""How long viewers go without frames after each fault, and whether anything was lost."""

import dataclasses
import multiprocessing
import signal
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Callable

from .crowd import Crowd
from .nats import LOG_STREAM
from .plan import Plan, Row, Tables
from .processes import Failure, wait_for
from .rig import Rig, Sluice
from .witness import Witness, witnessed

WORLD = "room"
# Frames and replies that were on their way at a fault have come by then.
AFTERGLOW_SECONDS = 1
OUTAGE_SECONDS = 3
SLOW_SECONDS = 0.1


class Trial:
    """Stirred worlds on one node, each with a viewer on both relays, and a second node to spare."""

    def __init__(self, rig: Rig, worlds: list[str], process_count: int) -> None:
        self.rig = rig
        rig.start(node_count=1)
        for world in worlds:
            rig.relays[0].ask(f"PUT /v1/worlds/{world}", witnessed(rig.plan.room()))
        rig.add_node()
        self.owner: Sluice = rig.nodes[0]
        self.crowd = Crowd(rig, rig.relays, process_count)
        self.crowd.stir(worlds)
        self.crowd.watch(worlds, 2)
        self.witness = Witness(rig.relays[1], worlds[-1])
        self.recovers()

    def recovers(self) -> None:
        moment = time.monotonic() + AFTERGLOW_SECONDS
        wait_for("replies", lambda: self.witness.has_written_since(moment))
        wait_for("frames", lambda: all(each.last_frame > moment for each in self.crowd.viewers()))

    def suffer(self, fault: str) -> Row:
        self.crowd.tally(ends_gaps=True)
        struck = time.monotonic()
        FAULTS[fault](self)
        self.recovers()
        gaps: dict[str, float] = {}
        for viewer in self.crowd.viewers():
            gaps[viewer.world] = max(viewer.gap, gaps.get(viewer.world, 0))
        wait = self.witness.longest_wait(struck)
        return {"gaps": sorted(gaps.values()), "wait": wait, "wrong": self.witness.audit()}


def kill_node(trial: Trial) -> None:
    trial.owner.kill()


def stop_node(trial: Trial) -> None:
    trial.owner.child.terminate()
    wait_for("the node to exit", lambda: trial.owner.child.poll() is not None)


def freeze_node(trial: Trial) -> None:
    trial.owner.child.send_signal(signal.SIGSTOP)
    trial.recovers()
    trial.owner.child.send_signal(signal.SIGCONT)


def partition_node(trial: Trial) -> None:
    line = trial.rig.lines[trial.owner.name]
    line.is_blocked = True
    trial.recovers()
    line.is_blocked = False


def kill_leader(trial: Trial) -> None:
    nats = trial.rig.nats
    nats.servers[nats.stream(LOG_STREAM)["leader"]].kill()


def restart_nats(trial: Trial) -> None:
    trial.rig.nats.kill()
    time.sleep(OUTAGE_SECONDS)
    trial.rig.nats.start()


def slow_nats(trial: Trial) -> None:
    for delay, seconds in ((SLOW_SECONDS, OUTAGE_SECONDS), (0, 0)):
        for line in trial.rig.lines.values():
            line.delay_seconds = delay
        time.sleep(seconds)


FAULTS: dict[str, Callable[[Trial], None]] = {
    "nats-away": restart_nats,
    "nats-leader": kill_leader,
    "freeze": freeze_node,
    "partition": partition_node,
    "kill": kill_node,
    "nats-slow": slow_nats,
    "sigterm": stop_node,
}


def run_trial(plan: Plan, fault: str) -> Row:
    """Its world is small and on the CPU, so that trials side by side do not hold each other up."""
    small = dataclasses.replace(plan, backend="cpu", cells=32, players=2)
    try:
        with Rig(small, has_lines=True) as rig:
            found = Trial(rig, [WORLD], 1).suffer(fault)
    except (Failure, OSError) as failure:
        found = {"wrong": [f"{failure}"]}
    return found


def summarise(fault: str, trials: list[Row]) -> Row:
    row: Row = {"fault": fault, "trials": sum("gaps" in trial for trial in trials)}
    gaps = [trial["gaps"][-1] for trial in trials if "gaps" in trial]
    waits = [trial["wait"] for trial in trials if "wait" in trial]
    for name, seconds in (("frame_gap", gaps), ("reply_gap", waits)):
        row[f"{name}_median_s"] = statistics.median(seconds) if seconds else None
        row[f"{name}_worst_s"] = max(seconds, default=None)
    return {**row, "wrong": [each for trial in trials for each in trial["wrong"]]}


def measure_faults(plan: Plan) -> Tables:
    with ProcessPoolExecutor(plan.jobs, multiprocessing.get_context("spawn")) as pool:
        trials = {
            fault: [pool.submit(run_trial, plan, fault) for _ in range(plan.trials)]
            for fault in plan.faults
        }
        rows = [summarise(fault, [each.result() for each in trials[fault]]) for fault in trials]
    return {"One small world through each fault": rows}


def measure_full_node(plan: Plan) -> Tables:
    """The second node takes all the worlds of the first, and a third is not there to help."""
    with Rig(plan) as rig:
        trial = Trial(rig, [f"room{index}" for index in range(plan.worlds)], plan.processes)
        time.sleep(2 * plan.seconds)
        found = trial.suffer("kill")
    gaps = found["gaps"]
    row = {
        "worlds": plan.worlds,
        "first_back_s": gaps[0],
        "median_s": statistics.median(gaps),
        "last_back_s": gaps[-1],
        "wrong": found["wrong"],
    }
    return {"kill -9 of a node with many stirred rooms": [row]}
