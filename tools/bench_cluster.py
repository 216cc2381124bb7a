#!/usr/bin/python3
"""Measures a cluster on loopback: three NATS servers, two nodes and two relays.

The figures go to stdout as JSON, and to stderr as tables. It exits with 1 if a part could not be
measured, or if anything was lost.
"""

import argparse
import dataclasses
import json
import os
import resource
import shutil
import signal
import sys
import time
from typing import Any

from cluster_bench.costs import measure_costs
from cluster_bench.fanout import measure_fanout
from cluster_bench.faults import FAULTS, measure_faults, measure_full_node
from cluster_bench.latency import measure_latency
from cluster_bench.plan import Plan, Row, Tables
from cluster_bench.processes import Failure

PARTS = {
    "faults": measure_faults,
    "full-node": measure_full_node,
    "fanout": measure_fanout,
    "latency": measure_latency,
    "costs": measure_costs,
}


def read_arguments() -> tuple[list[str], Plan]:
    cores = len(os.sched_getaffinity(0))
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--parts", nargs="+", choices=PARTS, default=list(PARTS), help="what to measure")
    add("--sluice", default="build/sluice", help="the program")
    add("--nats-server", default="/usr/sbin/nats-server", help="the program")
    add("--backend", default="auto", help="that of the nodes and the lone server")
    add("--cells", type=int, default=256, help="along each side of a room's flow and dye")
    add("--players", type=int, default=4, help="who stir each room, 60 times a second")
    add("--seconds", type=float, default=3, help="the length of each window of measurement")
    add("--processes", type=int, default=max(3 * cores // 8, 1), help="for players and viewers")
    add("--faults", nargs="+", choices=FAULTS, default=list(FAULTS), help="those to try")
    add("--trials", type=int, default=3, help="of each fault")
    add("--jobs", type=int, default=max(3 * cores // 4, 1), help="trials at once")
    add("--worlds", type=int, default=32, help="on the full node; half of it for the costs")
    add("--most-worlds", type=int, default=256, help="where the search for a node's most ends")
    add("--viewers", type=int, nargs="+", default=[1, 10, 100, 1000], help="the sizes of crowd")
    options = vars(parser.parse_args())
    for program in (options["sluice"], options["nats_server"]):
        if not shutil.which(program):
            parser.error(f"{program} is not a program")
    options["viewers"].sort()
    return options.pop("parts"), Plan(**options)


def rounded(value: Any) -> Any:
    return float(f"{value:.4g}") if isinstance(value, float) else value


def print_table(title: str, rows: list[Row]) -> None:
    names = list(dict.fromkeys(name for row in rows for name in row))
    lines = [names, *([f"{row.get(name, '')}" for name in names] for row in rows)]
    if len(rows) == 1:
        lines = [list(pair) for pair in zip(*lines)]
    widths = [max(map(len, column)) for column in zip(*lines)]
    print(f"\n{title}", file=sys.stderr)
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip(), file=sys.stderr)


def main() -> None:
    parts, plan = read_arguments()
    # As an exception, it ends the processes that were started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    found: Tables = {}
    took = {}
    for part in parts:
        started = time.monotonic()
        try:
            tables = PARTS[part](plan)
        except (Failure, OSError) as failure:
            tables = {part: [{"wrong": [f"{failure}"]}]}
        took[part] = round(time.monotonic() - started)
        for title, rows in tables.items():
            found[title] = [{name: rounded(value) for name, value in row.items()} for row in rows]
            print_table(title, found[title])
    print(json.dumps({"plan": dataclasses.asdict(plan), "seconds": took, "tables": found}))
    sys.exit(any(row.get("wrong") for rows in found.values() for row in rows))


if __name__ == "__main__":
    main()
