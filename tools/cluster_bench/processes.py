"""A program that the benchmark starts, watches and ends."""

import os
import re
import subprocess
import time
from pathlib import Path
from typing import Callable, TypeVar

Found = TypeVar("Found")

PATIENCE_SECONDS = 40


class Failure(Exception):
    """A measurement could not be made."""


def wait_for(what: str, look: Callable[[], Found | None]) -> Found:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise Failure(f"gave up waiting for {what}")
        time.sleep(0.05)
    return found


def read_cpu_seconds(path: str) -> float:
    fields = Path(path).read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Process:
    def __init__(self, command: list[str], log: Path, env: dict[str, str] | None = None) -> None:
        self._log = log
        with log.open("w") as output:
            self.child = subprocess.Popen(
                command, stdout=output, stderr=output, env={**os.environ, **(env or {})}
            )

    def said(self, pattern: str) -> list[str]:
        return re.findall(pattern, self._log.read_text())

    def says(self, pattern: str) -> str:
        def look() -> list[str]:
            if self.child.poll() is not None:
                raise Failure(f"{self._log.stem} has exited: {self._log.read_text()[-500:]}")
            return self.said(pattern)

        return wait_for(f"{self._log.stem} to say {pattern}", look)[-1]

    def cpu_seconds(self) -> float:
        return read_cpu_seconds(f"/proc/{self.child.pid}/stat")

    def loop_seconds(self) -> float:
        """Of its first thread alone."""
        return read_cpu_seconds(f"/proc/{self.child.pid}/task/{self.child.pid}/stat")

    def resident_bytes(self) -> int:
        pages = Path(f"/proc/{self.child.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGESIZE")

    def kill(self) -> None:
        self.child.kill()
        self.child.wait()
