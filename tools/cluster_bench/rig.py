"""The processes of one measurement: NATS, nodes and relays, and a lone server to compare with."""

from __future__ import annotations

import contextlib
import json
import re
import secrets
import tempfile
from pathlib import Path
from typing import Any

from .line import Line
from .nats import Nats
from .plan import Plan
from .processes import Failure, Process, wait_for
from .web import request, sign_token


class Sluice(Process):
    """A lone server, a node or a relay."""

    def __init__(self, command: list[str], log: Path, secret: str) -> None:
        super().__init__([*command, "--listen", "127.0.0.1:0"], log, {"SLUICE_SECRET": secret})
        self.name = log.stem
        self.secret = secret
        self.admin = sign_token(secret, "admin", "bench")
        self.port = 0

    def wait_until_serving(self) -> None:
        self.port = int(self.says(r"Serving at http://127\.0\.0\.1:(\d+)/"))

    def fetch(self, line: str, body: Any = None) -> bytes:
        status, answer = request(self.port, line, body, self.admin)
        if status >= 300:
            raise Failure(f"{self.name} answered {line} with {answer.decode()}")
        return answer

    def ask(self, line: str, body: Any = None) -> Any:
        return json.loads(self.fetch(line, body))

    def metric(self, name: str) -> list[float]:
        """The value of each of its series."""
        text = self.fetch("GET /metrics").decode()
        return [float(value) for value in re.findall(rf"^{name}(?:{{.*}})? (\S+)$", text, re.M)]


class Rig(contextlib.ExitStack):
    """Whatever it has started ends with it. With `has_lines`, members reach NATS by a proxy."""

    def __init__(self, plan: Plan, *, has_lines: bool = False) -> None:
        super().__init__()
        self.plan = plan
        self.nodes: list[Sluice] = []
        self.relays: list[Sluice] = []
        self.lines: dict[str, Line] = {}
        self._has_lines = has_lines
        self._secret = secrets.token_hex(24)
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="sluice-")))
        self.nats = Nats(plan.nats_server, self._folder, self._secret)
        self.callback(self.nats.kill)

    def start(self, node_count: int = 2) -> None:
        self.nats.start()
        self.nats.wait_for_leader()
        for _ in range(node_count):
            self.add_node()
        for name in ("relay0", "relay1"):
            self.relays.append(self._launch(name, ["relay", "--nats", self._urls(name)]))

    def add_node(self) -> None:
        name = f"node{len(self.nodes)}"
        node = self._launch(name, [*self._serving(name), "--nats", self._urls(name)])
        self.nodes.append(node)
        wait_for(f"{name} to join", lambda: self._nodes(node).get(name) is not None)

    def add_lone_server(self) -> Sluice:
        return self._launch("lone", self._serving("lone"))

    def owner_of(self, world: str) -> Sluice:
        def look() -> Sluice | None:
            held = self._nodes(self.relays[0])
            return next((node for node in self.nodes if world in held.get(node.name, [])), None)

        return wait_for(f"an owner of {world}", look)

    def _nodes(self, asked: Sluice) -> dict[str, list[str]]:
        """The worlds of each node that is in the cluster, by its name."""
        names = {
            tenure: node.name
            for node in self.nodes
            for tenure in node.said(r"joined the cluster as node (\w+)")
        }
        listed = asked.ask("GET /v1/nodes")["nodes"]
        return {names[each["id"]]: each["worlds"] for each in listed if each["id"] in names}

    def _serving(self, name: str) -> list[str]:
        backend = ["--backend", self.plan.backend]
        threads = ["--threads", "1"] if self._has_lines else []
        return ["serve", "--empty", *backend, *threads, "--data", str(self._folder / name)]

    def _urls(self, name: str) -> str:
        ports = self.nats.ports
        if self._has_lines:
            self.lines[name] = Line(ports)
            ports = self.lines[name].ports
        return ",".join(f"nats://{name}:{self._secret}@127.0.0.1:{port}" for port in ports)

    def _launch(self, name: str, arguments: list[str]) -> Sluice:
        sluice = Sluice([self.plan.sluice, *arguments], self._folder / f"{name}.log", self._secret)
        self.callback(sluice.kill)
        sluice.wait_until_serving()
        return sluice
