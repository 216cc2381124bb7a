"""Three NATS servers with JetStream, on loopback, and what their monitoring says."""

import json
import random
import socket
from pathlib import Path
from typing import Any

from .processes import Process, wait_for
from .web import request

SERVER_COUNT = 3
LOG_STREAM, BLOB_STREAM = "sluice_logs", "sluice_blobs"
# Each member has a user of its own, by which its traffic is told apart.
USERS = ("node0", "node1", "relay0", "relay1")


def free_ports(count: int) -> list[int]:
    """They are below the range from which the system picks its own."""
    ports: set[int] = set()
    while len(ports) < count:
        port = random.SystemRandom().randrange(10_000, 30_000)
        with socket.socket() as trial:
            if trial.connect_ex(("127.0.0.1", port)):
                ports.add(port)
    return list(ports)


class Nats:
    def __init__(self, program: str, folder: Path, password: str) -> None:
        self._program = program
        self._folder = folder
        ports = free_ports(3 * SERVER_COUNT)
        self.ports, route_ports, self._monitor_ports = ports[::3], ports[1::3], ports[2::3]
        self.servers: list[Process] = []
        for index, port in enumerate(self.ports):
            settings = {
                "server_name": f"nats{index}",
                "listen": f"127.0.0.1:{port}",
                "http": f"127.0.0.1:{self._monitor_ports[index]}",
                "jetstream": {"store_dir": str(folder / f"nats{index}")},
                "authorization": {"users": [{"user": u, "password": password} for u in USERS]},
                "cluster": {
                    "name": "bench",
                    "listen": f"127.0.0.1:{route_ports[index]}",
                    "routes": [f"nats://127.0.0.1:{route}" for route in route_ports],
                    "no_advertise": True,
                },
            }
            (folder / f"nats{index}.conf").write_text(json.dumps(settings, indent=1))

    def start(self) -> None:
        """Again after `kill`, they have what they had stored."""
        self.servers = []
        for index in range(SERVER_COUNT):
            command = [self._program, "--config", str(self._folder / f"nats{index}.conf")]
            self.servers.append(Process(command, self._folder / f"nats{index}.log"))
        for server in self.servers:
            server.says("Server is ready")

    def wait_for_leader(self) -> None:
        def is_known() -> bool:
            return all(each.get("meta_cluster", {}).get("leader") for each in self._ask("jsz"))

        wait_for("JetStream's leader", is_known)

    def kill(self) -> None:
        for server in self.servers:
            server.kill()

    def cpu_seconds(self) -> float:
        return sum(server.cpu_seconds() for server in self.servers)

    def stream(self, name: str) -> dict[str, Any]:
        """Its state as its leader reports it, with that server's index as `leader`."""
        return wait_for(f"the leader of {name}", lambda: self._streams().get(name))

    def _streams(self) -> dict[str, dict[str, Any]]:
        return {
            stream["name"]: {**stream["state"], "leader": index}
            for index, report in enumerate(self._ask("jsz?accounts=true&streams=true"))
            for account in report.get("account_details", [])
            for stream in account.get("stream_detail", [])
            if stream.get("cluster", {}).get("leader") == f"nats{index}"
        }

    def traffic(self, user: str, figure: str) -> int:
        """A sum over the user's connections. `in_bytes` is the payload that NATS had from it."""
        return sum(
            connection[figure]
            for report in self._ask("connz?auth=true")
            for connection in report["connections"]
            if connection.get("authorized_user") == user
        )

    def _ask(self, path: str) -> list[dict[str, Any]]:
        return [json.loads(request(port, f"GET /{path}")[1]) for port in self._monitor_ports]
