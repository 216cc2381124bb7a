"""What a node sends and spends as its world's viewers grow, beside a lone server."""

from .crowd import Crowd
from .meter import Counters, crowd_counters, measure_rates, megabits
from .plan import Plan, Tables
from .rig import Rig

WORLD = "room"


def measure_fanout(plan: Plan) -> Tables:
    rows = []
    with Rig(plan) as rig:
        rig.start()
        lone = rig.add_lone_server()
        crowds = []
        for fronts in (rig.relays, [lone]):
            fronts[0].ask(f"PUT /v1/worlds/{WORLD}", plan.room())
            crowds.append(Crowd(rig, fronts, max(plan.processes // 2, 1)))
            crowds[-1].stir([WORLD])
        node = rig.owner_of(WORLD)
        counters: Counters = {
            "node_bytes": lambda: rig.nats.traffic(node.name, "in_bytes"),
            "node_messages": lambda: rig.nats.traffic(node.name, "in_msgs"),
            "node_cpu": node.cpu_seconds,
            "relay_cpu": lambda: sum(relay.cpu_seconds() for relay in rig.relays),
            "lone_bytes": lambda: sum(lone.metric("sluice_sent_bytes_total")),
            "lone_cpu": lone.cpu_seconds,
            **crowd_counters(crowds[0]),
            **crowd_counters(crowds[1], "lone_"),
        }
        for before, count in zip([0, *plan.viewers], plan.viewers):
            for crowd in crowds:
                crowd.watch([WORLD], count - before)
            rates = measure_rates(counters, plan.seconds)
            rows.append(
                {
                    "viewers": count,
                    "node_mbit_s": megabits(rates["node_bytes"]),
                    "node_messages_s": rates["node_messages"],
                    "node_cores": rates["node_cpu"],
                    "both_relays_cores": rates["relay_cpu"],
                    "frames_s_each": rates["frames"] / count,
                    "lone_mbit_s": megabits(rates["lone_bytes"]),
                    "lone_cores": rates["lone_cpu"],
                    "lone_frames_s_each": rates["lone_frames"] / count,
                }
            )
    return {"One stirred room and its viewers": rows}
