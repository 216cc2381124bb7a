#!/usr/bin/python3
"""Serves one scene, stirs it and watches it over a WebSocket, and prints what the server held."""

import argparse
import asyncio
import json
import math
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgpack
import websockets.client
import zstandard

WARM_UP_SECONDS = 3
STIRRERS = 4


@dataclass
class Tally:
    frames: int = 0
    frame_bytes: int = 0
    shape: list[int] = field(default_factory=list)
    summaries: list[dict[str, Any]] = field(default_factory=list)

    def add(self, packed: bytes) -> None:
        message = msgpack.unpackb(packed)
        if message.get("type") == "summary":
            self.summaries.append({**message, "arrived": time.monotonic()})
        elif message.get("type") == "frame":
            if len(zstandard.decompress(message["data"], message["bytes"])) != message["bytes"]:
                sys.exit("a frame did not expand to its stated size")
            self.frames += 1
            self.frame_bytes += len(packed)
            self.shape = message["shape"]
        elif message.get("ok") is False:
            sys.exit(message["error"]["message"])


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def dabs(size: list[float], seconds: float) -> list[dict[str, Any]]:
    commands: list[dict[str, Any]] = []
    for index in range(STIRRERS):
        turn = seconds * (1 + 0.3 * index) + 1.6 * index
        at = [size[0] * (0.5 + 0.35 * math.cos(turn)), size[1] * (0.5 + 0.35 * math.sin(turn))]
        place = {"at": at, "radius": 0.04 * size[1]}
        push = [-0.5 * size[1] * math.sin(turn), 0.5 * size[1] * math.cos(turn)]
        colour = [0.4 if channel == index % 3 else 0.05 for channel in range(3)]
        commands.append({"op": "force", "velocity": push, **place})
        commands.append({"op": "dye", "dye": colour, **place})
    return commands


async def stir(socket: Any, size: list[float]) -> None:
    start = time.monotonic()
    while True:
        await socket.send(json.dumps(dabs(size, time.monotonic() - start)))
        await asyncio.sleep(1 / 30)


async def watch(socket: Any, seconds: float) -> Tally:
    tally = Tally()
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        tally.add(await socket.recv())
    return tally


async def measure(url: str, pid: int, seconds: float) -> dict[str, Any]:
    async with websockets.client.connect(url, max_size=None, max_queue=None) as socket:
        hello = msgpack.unpackb(await socket.recv())
        stirring = asyncio.create_task(stir(socket, hello["scene"]["size"]))
        await watch(socket, WARM_UP_SECONDS)
        cpu_before = cpu_seconds(pid)
        tally = await watch(socket, seconds)
        cores = (cpu_seconds(pid) - cpu_before) / seconds
        stirring.cancel()

    first, last = tally.summaries[0], tally.summaries[-1]
    tick_rate = (last["tick"] - first["tick"]) / (last["arrived"] - first["arrived"])
    return {
        "backend": hello["backend"],
        "cells": hello["scene"]["cells"],
        "frame_shape": tally.shape,
        "ticks_a_second": round(tick_rate, 1),
        "late_ticks": last["stats"]["late_ticks"] - first["stats"]["late_ticks"],
        "frames_a_second": round(tally.frames / seconds, 1),
        "megabits_a_second": round(tally.frame_bytes * 8 / 1e6 / seconds),
        "server_cores": round(cores, 2),
        "server_peak_megabytes": round(peak_megabytes(pid)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sluice", help="the program")
    parser.add_argument("scene", help="a file, or the name of a built-in")
    parser.add_argument("--seconds", type=float, default=30)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as data:
        command = [arguments.sluice, "serve", arguments.scene, "--data", data]
        command += ["--listen", "127.0.0.1:0", "--anonymous", "play"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                address = server.stdout.readline().partition("http://")[2].strip()
                if not address:
                    sys.exit("the server did not start")
                world = Path(arguments.scene).stem
                url = f"ws://{address}v1/worlds/{world}/ws?fields=dye&rate=30&summary=10"
                print(json.dumps(asyncio.run(measure(url, server.pid, arguments.seconds))))
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
