"""What one of a crowd's processes does: it stirs as players do, and watches as viewers do."""

import colorsys
import math
import selectors
import time
from dataclasses import dataclass
from multiprocessing.connection import Connection

from .plan import Row
from .processes import Failure
from .web import BINARY, WebSocket, pack_json, tick_of

FRAME_RATE = 30
STROKE_RATE = 60
ACK_SECONDS = 0.2
# A player's path closes after this long, and has a rest in each second.
ROUND_SECONDS = 8
RESTING_SHARE = 0.2
BRUSH_RADIUS = 0.035
# The shares of its own velocity and dye that a stroke adds for each radius of its way.
PUSH, PAINT = 0.45, 0.2


@dataclass(frozen=True)
class Invitation:
    port: int
    world: str
    token: str
    # A player's place among those of its world. A viewer has none.
    seat: int | None = None


@dataclass
class Tally:
    """Of one guest. The gap is the longest since the last tally that was asked to end it."""

    world: str
    is_viewer: bool
    frames: int = 0
    bytes: int = 0
    last_frame: float = 0
    gap: float = 0
    refusals: int = 0


def strokes_of(seat: int) -> list[bytes]:
    """A round of messages along a Lissajous figure, at about the world's width a second."""

    def place(step: int) -> list[float]:
        turn = 2 * math.pi * step / (STROKE_RATE * ROUND_SECONDS)
        phases = ((3 + seat % 3) * turn + 1.6 * seat, (5 - seat % 2) * turn + 2.3 * seat)
        return [round(0.5 + 0.35 * math.sin(phase), 4) for phase in phases]

    messages = []
    for step in range(STROKE_RATE * ROUND_SECONDS):
        at, to = place(step), place(step + 1)
        line: Row = {"at": at, "to": to, "radius": BRUSH_RADIUS}
        velocity = [round(PUSH * STROKE_RATE * (end - start), 4) for start, end in zip(at, to)]
        colour = colorsys.hsv_to_rgb(0.382 * (seat + step // STROKE_RATE) % 1, 1, PAINT)
        force = {"op": "force", **line, "velocity": velocity}
        dye = {"op": "dye", **line, "dye": [round(channel, 3) for channel in colour]}
        is_resting = (step / STROKE_RATE + 0.25 * seat) % 1 < RESTING_SHARE
        messages.append(b"" if is_resting else pack_json([force, dye]))
    return messages


class Guest:
    def __init__(self, invitation: Invitation) -> None:
        self.seat = invitation.seat
        self.tally = Tally(invitation.world, self.seat is None)
        query = f"&fields=dye&codec=compact&rate={FRAME_RATE}" if self.seat is None else ""
        self.socket = WebSocket(invitation.port, invitation.world, invitation.token, query)
        self._acknowledged = 0.0

    def read(self, now: float) -> None:
        tally = self.tally
        for opcode, message in self.socket.receive():
            if opcode != BINARY:
                tally.refusals += b'"error"' in message
                continue
            tally.frames += 1
            tally.bytes += len(message)
            tally.gap = max(tally.gap, now - (tally.last_frame or now))
            tally.last_frame = now
            if now - self._acknowledged >= ACK_SECONDS:
                self._acknowledged = now
                self.socket.send(pack_json({"op": "ack", "tick": tick_of(message)}))


class Party:
    """It takes orders from a pipe: a list of invitations, or whether a tally is to end the gaps."""

    def __init__(self, orders: Connection) -> None:
        self._orders = orders
        self._guests: list[Guest] = []
        self._players: list[Guest] = []
        self._invited: list[Invitation] = []
        self._strokes: dict[int | None, list[bytes]] = {}
        self._selector = selectors.DefaultSelector()
        self._selector.register(orders, selectors.EVENT_READ)
        self._turn = 0

    def run(self) -> None:
        due = time.monotonic()
        while True:
            wait = 0 if self._invited else due - time.monotonic()
            for key, _ in self._selector.select(wait):
                if key.data:
                    key.data.read(time.monotonic())
                else:
                    self._obey(self._orders.recv())
            if self._invited:
                self._admit()
            if time.monotonic() >= due:
                due = self._stir(due)

    def _obey(self, order: list[Invitation] | bool) -> None:
        if isinstance(order, list):
            self._invited = order
            return
        self._orders.send([guest.tally for guest in self._guests])
        for guest in self._guests if order else []:
            guest.tally.gap = 0

    def _admit(self) -> None:
        """One at a time, so that those who are in go on being served."""
        guest = Guest(self._invited.pop())
        self._guests.append(guest)
        self._selector.register(guest.socket, selectors.EVENT_READ, guest)
        if guest.seat is not None:
            self._players.append(guest)
            if guest.seat not in self._strokes:
                self._strokes[guest.seat] = strokes_of(guest.seat)
        if not self._invited:
            self._orders.send([])

    def _stir(self, due: float) -> float:
        """Players take turns, since real ones are not in step. Returns when the next turn is."""
        groups = 8
        step, group = divmod(self._turn, groups)
        self._turn += 1
        for player in self._players[group::groups]:
            strokes = self._strokes[player.seat]
            if stroke := strokes[step % len(strokes)]:
                player.socket.send(stroke)
        return max(due + 1 / (STROKE_RATE * groups), time.monotonic() - 0.05)


def hold_party(orders: Connection) -> None:
    try:
        Party(orders).run()
    except (Failure, OSError) as failure:
        orders.send(f"{failure}")
        orders.recv()
