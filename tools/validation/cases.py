"""Each case gives what Sluice found, beside what it should have."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from .running import FOLDER, Run, Values, centres, run

# Schäfer and Turek (1996), case 2D-2: the middle of each range that they give.
CYLINDER_STROUHAL = 0.30
CYLINDER_PEAK_DRAG = 3.23
CYLINDER_PEAK_LIFT = 1.00


@dataclass
class Profile:
    places: Values
    found: Values
    reference_places: Values
    reference: Values

    @property
    def error(self) -> float:
        between = np.interp(self.reference_places, self.places, self.found)
        return float(np.abs(between - self.reference).max())


def cavity(reynolds: int) -> tuple[Profile, Profile]:
    """u up the middle and v across it, once the flow is steady."""
    seconds = 20 if reynolds == 100 else 60
    velocity = run("cavity", seconds, [f"params.viscosity={1 / reynolds}"]).fields["velocity"]
    count = len(velocity)
    middle = slice(count // 2 - 1, count // 2 + 1)

    def against_ghia(name: str, found: Values) -> Profile:
        table = np.loadtxt(FOLDER / "data" / f"ghia1982_{name}.csv", delimiter=",")
        inside = table[1:-1]
        return Profile(centres(count), found, inside[:, 0], inside[:, 1 if reynolds == 100 else 2])

    return (
        against_ghia("u", velocity[:, middle, 0].mean(axis=1)),
        against_ghia("v", velocity[middle, :, 1].mean(axis=0)),
    )


@dataclass
class Wake:
    """The coefficients are of the last two seconds, when the shedding is regular."""

    time: Values
    drag: Values
    lift: Values
    vorticity: Values

    @property
    def strouhal(self) -> float:
        lift = self.lift - self.lift.mean()
        rises = np.flatnonzero((lift[:-1] < 0) & (lift[1:] >= 0))
        crossings = rises + lift[rises] / (lift[rises] - lift[rises + 1])
        period = np.diff(crossings).mean() * (self.time[1] - self.time[0])
        return float(0.1 / period)


def cylinder() -> Wake:
    result = run("cylinder", 8)
    late = result.probes["time"] > 6
    per_newton = 2 / 0.1  # 2 / (density × speed² × diameter)
    return Wake(
        result.probes["time"][late],
        result.probes["drag"][late] * per_newton,
        result.probes["lift"][late] * per_newton,
        result.fields["vorticity"],
    )


def plates() -> tuple[Profile, float]:
    """The profile at x = 3 m over its peak, and the pressure gradient over 12 mu U / H²."""
    result = run("plates", 8)
    speeds = result.fields["velocity"][:, 96, 0] / 1.5
    y = centres(len(speeds))
    return Profile(y, speeds, y, 4 * y * (1 - y)), float(result.probes["drop"][-1] / 1200)


def channel() -> tuple[Profile, Values]:
    """Each column's worst flux in any tick, over the inflow; and the last speed everywhere."""
    series = run("channel", 5, series_of="velocity").series[1:]
    fluxes = np.array([velocity[:, :, 0].mean(axis=0) for velocity in series])
    columns = np.arange(fluxes.shape[1])
    worst = fluxes[np.abs(fluxes - 1).argmax(axis=0), columns]
    x = 4 * centres(len(worst))
    return Profile(x, worst, x, np.ones_like(x)), np.linalg.norm(series[-1], axis=2)


def hardest_strokes(ticks: int) -> Iterator[dict[str, Any]]:
    chance = random.Random(1)

    def extreme(limit: float) -> float:
        return chance.choice([-limit, limit])

    for tick in range(1, ticks + 1):
        stroke = {
            "tick": tick,
            "at": [chance.uniform(0, 1.5), chance.uniform(0, 1)],
            "to": chance.choice([[extreme(1e6), extreme(1e6)], [0.7, 0.5], None]),
            "radius": chance.choice([1e-6, 0.05, 0.3, 1e5]),
        }
        velocity = [extreme(1000), extreme(1000)]
        yield {"op": "force", "velocity": velocity, "pull": extreme(1000), **stroke}
        yield {"op": "dye", "dye": [1000, 1000, 1000], **stroke}


def storm(settings: list[str]) -> Run:
    """Ten minutes of it."""
    return run("storm", 600, settings, hardest_strokes(600 * 15))
