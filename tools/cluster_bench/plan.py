"""What a run was asked for, and the shape of what it finds."""

from dataclasses import dataclass
from typing import Any

Row = dict[str, Any]
# Lists of rows, by the title of their table.
Tables = dict[str, list[Row]]


@dataclass(frozen=True)
class Plan:
    sluice: str
    nats_server: str
    backend: str
    cells: int
    players: int
    seconds: float
    processes: int
    faults: list[str]
    trials: int
    jobs: int
    worlds: int
    most_worlds: int
    viewers: list[int]

    def room(self) -> Row:
        """The scene that players stir."""
        params = {"confinement": 0.3, "velocity_decay": 0.3, "dye_decay": 0.45}
        cells = [self.cells, self.cells]
        size = {"size": [1, 1], "cells": cells, "dye_cells": cells}
        return {"kind": "grid", **size, "params": params}
