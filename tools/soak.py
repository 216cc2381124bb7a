#!/usr/bin/python3
"""Serves small worlds while worlds and clients come and go, and prints what the server holds.

Two worlds last for the whole run, so that their journals, keys and events reach their limits.
Others, each under a new name, are made, played, saved, loaded, rewound, forked and deleted.
"""

import argparse
import asyncio
import itertools
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any, Callable, TypeVar

import msgpack
import websockets.client
import websockets.exceptions

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "clients/python"))
import sluice  # noqa: E402

Answer = TypeVar("Answer")
Document = dict[str, Any]

PASSING_WORLDS = 3
VISITORS = 8
OBJECTS: Document = {
    "tap": {"type": "emitter", "circle": {"center": [0.5, 0.6], "radius": 0.15}, "dye": [1, 0, 0]},
    "dial": {"type": "probe", "input": 0},
    "high": {"type": "trigger", "probe": "dial", "above": 0.5,
             "then": [{"op": "valve", "name": "tap", "opening": 1}]},
    "low": {"type": "trigger", "probe": "dial", "below": 0.5,
            "then": [{"op": "valve", "name": "tap", "opening": 0}]},
}
COMMON: Document = {"size": [1, 1], "tick_rate": 30, "objects": OBJECTS}
SCENES: dict[str, Document] = {
    "grid": {"kind": "grid", "cells": [32, 32], "params": {"dye_decay": 1}, **COMMON},
    "liquid": {"kind": "liquid", "spacing": 0.08, "capacity": 60, **COMMON},
}
FIELDS = {"grid": "dye,velocity", "liquid": "position,dye"}


def draw_stroke() -> Document:
    at = [random.uniform(0.2, 0.8), random.uniform(0.2, 0.8)]
    return {"op": "force", "at": at, "radius": 0.1, "velocity": [random.uniform(-1, 1), 0.3]}


class Load:
    def __init__(self, address: str, token: str) -> None:
        self.address = address
        self.token = token
        self.client = sluice.connect(f"http://{address}", token)
        self.kinds: dict[str, str] = {}
        self.counts: Counter[str] = Counter()
        self.numbers = itertools.count(1)

    async def request(self, method: Callable[..., Answer], *arguments: Any) -> Answer:
        answer = await asyncio.to_thread(method, *arguments)
        self.counts["requests"] += 1
        return answer

    def connect(self, world: str, query: str) -> Any:
        url = f"ws://{self.address}/v1/worlds/{world}/ws?token={self.token}&{query}"
        return websockets.client.connect(url, max_size=None, close_timeout=1)

    async def keep_score(self, kind: str) -> None:
        """Plays a lasting world as a game's server does: with keys, and resuming its events."""
        await self.request(self.client.create, kind, SCENES[kind])
        self.kinds[kind] = kind
        seq = 0
        while True:
            async with self.connect(kind, f"after={seq}") as socket:
                for turn in range(random.randrange(100, 1000)):
                    number = next(self.numbers)
                    dial = {"op": "set", "name": "dial", "values": {"input": turn % 2}}
                    await socket.send(json.dumps({**dial, "id": number, "key": str(number)}))
                    while "type" in (message := msgpack.unpackb(await socket.recv())):
                        if message["type"] == "event":
                            seq += 1
                            self.counts["events"] += 1
                            if message["seq"] != seq:
                                raise RuntimeError(f"{kind}: expected event {seq}: {message}")
                    if not message["ok"]:
                        raise RuntimeError(f"{kind}: {message}")
                    self.counts["commands"] += 1
                    await asyncio.sleep(0.02)

    async def use(self, world: sluice.World) -> None:
        """Does one thing of those that an admin does."""
        await self.request(world.send, draw_stroke())
        await asyncio.sleep(random.uniform(0.2, 1))
        state = await self.request(world.state)
        fork = f"fork-{next(self.numbers)}"
        requests: list[tuple[Any, ...]] = random.choice([
            [(world.save, "s"), (world.load, "s")],
            [(world.rewind, (state.earliest_tick + state.tick) // 2)],
            [(world.fork, fork), (lambda: self.client.world(fork).delete(),)],
            [(world.reset,)],
            [(world.checkpoint,), (world.journal,), (world.history,)],
            [(world.field, "dye")],
        ])
        for request in requests:
            await self.request(*request)

    async def pass_worlds(self) -> None:
        while True:
            name = f"world-{next(self.numbers)}"
            kind = random.choice(list(SCENES))
            world = await self.request(self.client.create, name, SCENES[kind])
            self.kinds[name] = kind
            for _ in range(random.randrange(1, 10)):
                await self.use(world)
            del self.kinds[name]
            await self.request(world.delete)
            self.counts["worlds"] += 1

    async def watch(self, socket: Any) -> None:
        while True:
            message = msgpack.unpackb(await socket.recv())
            if message.get("type") != "frame":
                continue
            self.counts["frames"] += 1
            if random.random() < 0.2:
                await socket.send(json.dumps({"op": "ack", "tick": message["tick"]}))
            if random.random() < 0.05:
                await socket.send(json.dumps(draw_stroke()))

    async def visit(self, world: str, kind: str) -> None:
        """Watches or stalls for a while, and then says goodbye or vanishes."""
        codec = random.choice(["compact", "compact", "plain"])
        query = f"fields={FIELDS[kind]}&codec={codec}&rate=15&summary=2"
        async with self.connect(world, query) as socket:
            self.counts["visits"] += 1
            stay = self.watch(socket) if random.random() < 0.8 else asyncio.Event().wait()
            try:
                await asyncio.wait_for(stay, random.uniform(0.1, 4))
            except asyncio.TimeoutError:
                if random.random() < 0.5:
                    socket.transport.abort()

    async def pass_visitors(self) -> None:
        while True:
            await asyncio.sleep(random.uniform(0.1, 0.3))
            if not self.kinds:
                continue
            world, kind = random.choice(list(self.kinds.items()))
            try:
                await self.visit(world, kind)
            except websockets.exceptions.WebSocketException:
                if world in self.kinds:
                    raise

    async def run(self, served: list[str]) -> None:
        listings = await self.request(self.client.worlds)
        self.kinds = {world.name: world.kind for world in listings if world.name in served}
        await asyncio.gather(*(self.keep_score(kind) for kind in SCENES),
                             *(self.pass_worlds() for _ in range(PASSING_WORLDS)),
                             *(self.pass_visitors() for _ in range(VISITORS)))


def file_sizes(folder: Path) -> list[int]:
    sizes = []
    for path in folder.rglob("*.*"):
        try:
            sizes.append(path.stat().st_size)
        except FileNotFoundError:
            continue
    return sizes


def measure(pid: int, data: Path) -> Document:
    status = Path(f"/proc/{pid}/status").read_text()
    sizes = file_sizes(data)
    return {
        "resident_mb": round(int(status.partition("VmRSS:")[2].split()[0]) * 1024 / 1e6, 1),
        "descriptors": len(os.listdir(f"/proc/{pid}/fd")),
        "folder_mb": round(sum(sizes) / 1e6, 1),
        "files": len(sizes),
    }


async def soak(load: Load, pid: int, data: Path, arguments: argparse.Namespace) -> None:
    start, seconds, samples = time.monotonic(), arguments.seconds, arguments.samples
    running = asyncio.create_task(load.run([Path(scene).stem for scene in arguments.scenes]))
    for sample in range(1, samples + 1):
        await asyncio.wait([running], timeout=start + seconds * sample / samples - time.monotonic())
        if running.done():
            running.result()
        row = {"seconds": round(time.monotonic() - start), **measure(pid, data), **load.counts}
        print(json.dumps(row), flush=True)
    running.cancel()
    await asyncio.wait([running])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sluice", help="the program")
    parser.add_argument("scenes", nargs="*", help="more worlds to serve, for visitors to watch")
    parser.add_argument("--seconds", type=float, default=1200)
    parser.add_argument("--samples", type=int, default=20, help="how many lines to print")
    parser.add_argument("--threads", default="1", help="the server's")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, "data")
        scene = Path(folder, "idle.json")
        scene.write_text(json.dumps({**SCENES["grid"], "idle": "pause"}))
        token = subprocess.check_output(
            [arguments.sluice, "token", "--role", "admin", "--ttl", str(arguments.seconds + 600),
             "--data", str(data)], text=True).strip()
        command = [arguments.sluice, "serve", str(scene), *arguments.scenes, "--data", str(data)]
        command += ["--listen", "127.0.0.1:0", "--backend", "cpu", "--threads", arguments.threads]
        command += ["--checkpoint-every", str(arguments.seconds / 60)]
        command += ["--history", str(arguments.seconds / 20)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                address = server.stdout.readline().partition("http://")[2].strip("/\n")
                if not address:
                    sys.exit("the server did not start")
                load = Load(address, token)
                asyncio.run(soak(load, server.pid, data, arguments))
            finally:
                server.terminate()
        if server.returncode:
            sys.exit(f"the server ended with status {server.returncode}")


if __name__ == "__main__":
    main()
