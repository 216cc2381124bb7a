"""Runs one of the scenes in this folder, and loads what it wrote."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]

FOLDER = Path(__file__).parent
PROGRAM = os.environ.get("SLUICE_BINARY", str(FOLDER.parents[1] / "build" / "sluice"))


@dataclass
class Run:
    summary: dict[str, Any]
    fields: dict[str, Values]
    probes: dict[str, Values]
    series: list[Values]


def load(path: Path) -> Values:
    return np.asarray(np.load(path), dtype=np.float64)


def run(
    scene: str,
    seconds: float,
    settings: Iterable[str] = (),
    commands: Iterable[dict[str, Any]] = (),
    series_of: str | None = None,
) -> Run:
    """With `series_of`, only that field is written, but at every tick."""
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "out")
        script = Path(folder, "commands.jsonl")
        script.write_text("".join(json.dumps(command) + "\n" for command in commands))
        arguments = [PROGRAM, "run", str(FOLDER / "scenes" / f"{scene}.yaml"), "--threads=1"]
        arguments += [f"--seconds={seconds}", f"--commands={script}", f"--out={out}"]
        arguments += ["--formats=npy", *(f"--set={setting}" for setting in settings)]
        if series_of:
            arguments += [f"--fields={series_of}", "--every=1e-4"]
        printed = subprocess.run(arguments, stdout=subprocess.PIPE, check=True, timeout=600).stdout

        table: Any = np.genfromtxt(out / "probes.csv", delimiter=",", names=True)
        return Run(
            summary=json.loads(printed),
            fields={path.stem: load(path) for path in out.glob("*[a-z].npy")},
            probes={name: table[name] for name in table.dtype.names or ()},
            series=[load(path) for path in sorted(out.glob("*[0-9].npy"))],
        )


def centres(count: int) -> Values:
    """Of that many cells across a length of 1."""
    return (np.arange(count, dtype=np.float64) + 0.5) / count
