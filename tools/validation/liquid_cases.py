"""Each case of a liquid gives what Sluice found, beside what it should have."""

from dataclasses import dataclass

import numpy as np

from .cases import Profile
from .running import FOLDER, Run, Values, run

GRAVITY = 9.81
DENSITY = 1000


def settled(result: Run, probe: str) -> float:
    """The mean over the last two seconds."""
    time = result.probes["time"]
    return float(result.probes[probe][time > time[-1] - 2].mean())


@dataclass
class Pool:
    """Pressures are over ρgH, heights over H, and the RMS speed over √(gH)."""

    speed: float
    floor_pressure: float
    compression: float  # Of the densest particle.
    heights: Values
    pressures: Values


def pool(dimensions: int, compression: float) -> Pool:
    result = run(f"pool_{dimensions}d", 5, [f"params.compression={compression}"])
    depth = 0.6 if dimensions == 2 else 0.4
    head = DENSITY * GRAVITY * depth
    squared_speeds = np.square(result.fields["velocity"]).sum(axis=1)
    return Pool(
        speed=float(np.sqrt(squared_speeds.mean() / (GRAVITY * depth))),
        floor_pressure=settled(result, "floor") / head,
        compression=float(result.fields["density"].max() / DENSITY - 1),
        heights=result.fields["position"][:, 1] / depth,
        pressures=result.fields["pressure"] / head,
    )


def dam() -> Profile:
    """The far side of the leading particle, as Z against T."""
    width = 0.3
    series = run("dam", 0.42, series_of="position").series
    front = np.array([places[:, 0].max() + 0.005 for places in series]) / width
    time = np.arange(len(front), dtype=np.float64) / 200 * np.sqrt(2 * GRAVITY / width)
    table = np.loadtxt(FOLDER / "data" / "martin_moyce1952_front.csv", delimiter=",")
    return Profile(time, front, table[:, 0], table[:, 1])


def leads(front: Profile) -> Values:
    """How far ahead it is of each measurement, as a share of that."""
    found = np.interp(front.reference_places, front.places, front.found)
    return np.asarray(found / front.reference - 1)


@dataclass
class Raft:
    """Both are shares of its height."""

    under_water: float
    above_floor: float


def raft(dimensions: int, density: float) -> Raft:
    result = run(f"raft_{dimensions}d", 6, [f"objects.raft.density={density}"])
    height = 0.16 if dimensions == 2 else 0.225
    bottom = settled(result, "height") - height / 2
    return Raft((settled(result, "level") - bottom) / height, bottom / height)


def held(dimensions: int) -> float:
    """The force on it, over Archimedes'."""
    return settled(run(f"held_{dimensions}d", 5), "lift") / (DENSITY * GRAVITY * 0.064)
