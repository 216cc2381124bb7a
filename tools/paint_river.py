#!/usr/bin/env python3
"""Paints the mask, the flow map and the source map of scenes/river.yaml, and writes them into it.

The current is the curl of a stream function, and the banks are two of its contours, so the water
runs along them.
"""

import base64
import io
import re
from pathlib import Path

import numpy as np
from matplotlib.image import imsave
from numpy.typing import NDArray

Values = NDArray[np.float64]

SCENE = Path(__file__).resolve().parent.parent / "scenes" / "river.yaml"
WIDTH, HEIGHT = 16, 9
# Each has its x, how far it is from the middle of the river, and its radius.
ISLANDS = [(4.6, 0.15, 0.5), (9.4, -0.45, 0.62), (12.9, 0.5, 0.34)]
# The same, and how strongly it turns.
EDDIES = [(6.9, 1.25, 0.7, -0.9), (11.4, -1.3, 0.65, 0.8), (2.4, -1.1, 0.55, 0.6)]
# The same, and its colour in sRGB.
SPRINGS = [(1.6, 0.3, 0.08, (0.75, 1, 1)), (6.6, -0.55, 0.08, (0.2, 1, 0.75)),
           (8.2, 0.75, 0.08, (0.35, 0.75, 1))]
DEEP, SHALLOW = np.array([0.05, 0.42, 0.85]), np.array([0.15, 0.85, 0.8])


def lattice(columns: int) -> tuple[Values, Values]:
    """The place of each pixel, from the top row down."""
    across = (np.arange(columns) + 0.5) * WIDTH / columns
    x, y = np.meshgrid(across, HEIGHT - across[:columns * HEIGHT // WIDTH])
    return x, y


def middle(x: Values) -> Values:
    return np.asarray(4.7 + 1.6 * np.sin(0.56 * x + 0.2) + 0.3 * np.sin(1.3 * x + 2))


def distance(x: Values, y: Values, along: float, aside: float) -> Values:
    """From a place by the river, and not quite the same in all directions."""
    east, north = x - along, y - middle(np.array(along)) - aside
    turn = np.arctan2(north, east)
    lumps = 1 - 0.16 * np.cos(2 * turn + along / 3) + 0.06 * np.sin(3 * turn + along)
    return np.asarray(np.hypot(east, north) * lumps)


def plain_stream(x: Values, y: Values) -> Values:
    half_width = 1.35 + 0.2 * np.sin(0.9 * x - 2.2) + 0.55 * np.sin(np.pi * x / WIDTH)
    return np.asarray((y - middle(x)) / half_width)


def stream(x: Values, y: Values) -> Values:
    """It is -1 and 1 on the banks. A doublet parts it round each island."""
    psi = plain_stream(x, y)
    for along, aside, radius, strength in EDDIES:
        psi += strength * np.exp(-(distance(x, y, along, aside) / radius) ** 2)
    for along, aside, radius in ISLANDS:
        shore = plain_stream(np.array(along), middle(np.array(along)) + aside)
        reach = np.maximum(distance(x, y, along, aside) / radius, 1)
        psi -= (psi - shore) * np.exp((1 - reach ** 2) / 8) / reach ** 2
    return psi


def paint_mask() -> Values:
    x, y = lattice(768)
    is_wet = np.abs(stream(x, y)) < 1
    for along, aside, radius in ISLANDS:
        is_wet &= distance(x, y, along, aside) > radius
    return np.dstack([is_wet.astype(float)] * 3)


def paint_flow() -> Values:
    x, y = lattice(128)
    step = 0.01
    psi = stream(x, y)
    curl = np.dstack([stream(x, y + step) - stream(x, y - step),
                      stream(x - step, y) - stream(x + step, y)]) / (2 * step)
    # Slower by the banks, and at rest well inland, where it would only make the file larger.
    current = 0.65 * curl * np.clip(1 - 0.45 * psi ** 2, 0, 1)[..., None]
    return np.dstack([0.5 + 0.5 * np.clip(current, -1, 1), np.zeros_like(x)])


def paint_sources() -> Values:
    x, y = lattice(256)
    shallowness = np.clip(stream(x, y) ** 2 + 0.25 * np.sin(11 * stream(x, y)), 0, 1)[..., None]
    colours = (DEEP + shallowness * (SHALLOW - DEEP)) * (x < 0.15)[..., None]
    for along, aside, radius, colour in SPRINGS:
        colours[distance(x, y, along, aside) < radius] = colour
    return np.asarray(colours)


def data_url(colours: Values) -> str:
    png = io.BytesIO()
    imsave(png, np.round(255 * colours).astype(np.uint8), format="png",
           metadata={"Software": None}, pil_kwargs={"optimize": True})
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()


def main() -> None:
    text = SCENE.read_text(encoding="utf-8")
    maps = {"mask": paint_mask(), "flow_map": paint_flow(), "source_map": paint_sources()}
    for key, colours in maps.items():
        text = re.sub(f"(?m)^{key}: .*$", f'{key}: "{data_url(colours)}"', text)
    SCENE.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
