"""Plain frames, as docs/protocol.md specifies them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Mapping

import numpy as np
import zstandard
from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, repr=False)
class Snapshot:
    """The fields of one tick, by name. `scales` has the step that each was rounded to."""

    epoch: int
    tick: int
    fields: dict[str, NDArray[np.float32]]
    scales: dict[str, float]
    bodies: dict[str, dict[str, Any]]

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        return self.fields[name]

    def __repr__(self) -> str:
        shapes = {name: values.shape for name, values in self.fields.items()}
        return f"<Snapshot of epoch {self.epoch}, tick {self.tick}: {shapes}>"


def decode_frame(frame: Mapping[str, Any]) -> NDArray[np.float32]:
    """The values of a `frame` message whose codec is `plain`."""
    if frame["codec"] != "plain":
        raise ValueError(f"only plain frames can be decoded, and this one is {frame['codec']}")
    expanded = zstandard.decompress(frame["data"], max_output_size=frame["bytes"])
    elements = np.frombuffer(expanded, dtype=frame["dtype"]).reshape(frame["shape"])
    values: NDArray[np.float64] = frame["offset"] + float(frame["scale"]) * elements
    return values.astype(np.float32)
