"""Redraws the plots of docs/validation.md, and prints its figures."""

from typing import Any

import matplotlib.pyplot as plt

from . import cases, liquid_cases
from .running import FOLDER

IMAGES = FOLDER.parents[1] / "docs" / "images"


def save(figure: Any, name: str) -> None:
    figure.savefig(IMAGES / f"{name}.png", dpi=80, metadata={"Software": None})


def draw_profile(axes: Any, profile: cases.Profile, label: str, source: str | None) -> None:
    axes.plot(profile.places, profile.found, label=label)
    axes.plot(profile.reference_places, profile.reference, "ko", markersize=3, label=source)


def plot_cavity() -> None:
    figure, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6), layout="constrained")
    for reynolds in (100, 1000):
        u, v = cases.cavity(reynolds)
        source = "Ghia, Ghia and Shin" if reynolds == 1000 else None
        draw_profile(left, u, f"Sluice, Re {reynolds}", source)
        draw_profile(right, v, f"Sluice, Re {reynolds}", source)
        print(f"cavity, Re {reynolds}: u within {u.error:.4f}, v within {v.error:.4f}")
    left.set(xlabel="y, m", ylabel="u at x = 0.5, m/s")
    right.set(xlabel="x, m", ylabel="v at y = 0.5, m/s")
    left.legend()
    save(figure, "cavity")


def plot_cylinder() -> None:
    wake = cases.cylinder()
    figure, axes = plt.subplot_mosaic("ww;dl", figsize=(10, 4.8), layout="constrained")
    picture = axes["w"].imshow(
        wake.vorticity, origin="lower", extent=(0, 2.2, 0, 0.41), cmap="RdBu_r", vmin=-40, vmax=40
    )
    axes["w"].add_patch(plt.Circle((0.2, 0.2), 0.05, color="0.3"))
    figure.colorbar(picture, label="vorticity, 1/s", shrink=0.8)
    for key, name, found, peak in (
        ("d", "drag", wake.drag, cases.CYLINDER_PEAK_DRAG),
        ("l", "lift", wake.lift, cases.CYLINDER_PEAK_LIFT),
    ):
        axes[key].plot(wake.time, found, label="Sluice")
        axes[key].axhline(peak, color="k", linestyle="--", label="Schäfer and Turek's peak")
        axes[key].set(xlabel="time, s", ylabel=f"{name} coefficient")
        print(f"cylinder: peak {name} {found.max():.3f}")
    axes["d"].set_ylim(3, 3.4)
    axes["d"].legend(loc="lower left")
    print(f"cylinder: Strouhal number {wake.strouhal:.4f}")
    save(figure, "cylinder")


def plot_channels() -> None:
    parabola, gradient = cases.plates()
    flux, speed = cases.channel()
    figure, axes = plt.subplot_mosaic("pss;pff", figsize=(10, 3.8), layout="constrained")
    draw_profile(axes["p"], parabola, "Sluice", "4y(1 − y)")
    axes["p"].set(xlabel="y, m", ylabel="u between plates, over its exact peak")
    axes["p"].legend()
    picture = axes["s"].imshow(speed, origin="lower", extent=(0, 4, 0, 1), aspect="auto")
    figure.colorbar(picture, label="speed, m/s")
    axes["f"].plot(flux.places, 100 * (flux.found - 1))
    axes["f"].set(xlabel="x, m", ylabel="flux error, %", xlim=(0, 4))
    print(f"plates: within {parabola.error:.2%}, pressure gradient {gradient - 1:+.2%}")
    print(f"channel: flux within {flux.error:.3%}")
    save(figure, "channels")


def draw_pools(axes: Any) -> None:
    for dimensions, compression in ((2, 0.01), (2, 0.03), (3, 0.01), (3, 0.03)):
        pool = liquid_cases.pool(dimensions, compression)
        if compression == 0.01:
            axes.plot(pool.pressures, pool.heights, ".", markersize=2, label=f"{dimensions}D",
                      zorder=-dimensions)
        print(
            f"pool, {dimensions}D, {compression:.0%}: speed {pool.speed:.4f},",
            f"floor {pool.floor_pressure - 1:+.1%}, compression {pool.compression:.2%}",
        )
    axes.plot([1, 0], [0, 1], "k--", label="hydrostatic")
    axes.set(xlabel="each particle's pressure, over ρgH", ylabel="y / H")


def draw_rafts(axes: Any) -> None:
    densities = [250, 500, 750]
    for dimensions, marker in ((2, "o"), (3, "x")):
        found = [liquid_cases.raft(dimensions, density).under_water for density in densities]
        axes.plot(densities, found, marker, label=f"{dimensions}D")
        print(f"rafts, {dimensions}D:", *(f"{share:.3f}" for share in found))
        print(f"held, {dimensions}D: {liquid_cases.held(dimensions) - 1:+.1%}")
    axes.plot([0, 1000], [0, 1], "k--", label="Archimedes")
    axes.set(xlabel="a box's density, kg/m³", ylabel="share under water")


def plot_liquid() -> None:
    figure, (left, middle, right) = plt.subplots(1, 3, figsize=(10, 3.4), layout="constrained")
    draw_pools(left)
    front = liquid_cases.dam()
    draw_profile(middle, front, "Sluice", "Martin and Moyce")
    middle.set(xlabel="T = t √(2g/a)", ylabel="a dam break's front, x / a")
    leads = liquid_cases.leads(front)
    print(f"dam: {leads.min():+.1%} to {leads.max():+.1%}")
    draw_rafts(right)
    for axes in (left, middle, right):
        axes.legend()
    save(figure, "liquid")


if __name__ == "__main__":
    plot_cavity()
    plot_cylinder()
    plot_channels()
    plot_liquid()
