"""Players and viewers, shared among several processes."""

import itertools
import multiprocessing
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from .guests import Invitation, Tally, hold_party
from .processes import Failure, wait_for
from .rig import Rig, Sluice
from .web import sign_token


class Crowd:
    """It ends with its rig. Guests take turns among the `fronts`."""

    def __init__(self, rig: Rig, fronts: list[Sluice], process_count: int) -> None:
        self._player_count = rig.plan.players
        self._fronts = fronts
        self._numbers = itertools.count()
        self._pipes: list[Connection] = []
        self._processes: list[BaseProcess] = []
        rig.callback(self.end)
        context = multiprocessing.get_context("spawn")
        for _ in range(process_count):
            ours, theirs = context.Pipe()
            process = context.Process(target=hold_party, args=(theirs,), daemon=True)
            process.start()
            self._processes.append(process)
            self._pipes.append(ours)

    def end(self) -> None:
        for process in self._processes:
            process.kill()

    def stir(self, worlds: list[str]) -> None:
        self._invite([(world, seat) for world in worlds for seat in range(self._player_count)])

    def watch(self, worlds: list[str], viewers_each: int = 1) -> None:
        """Returns once every viewer has a picture."""
        self._invite([(world, None) for world in worlds for _ in range(viewers_each)])
        wait_for("pictures", lambda: all(viewer.frames for viewer in self.viewers()))

    def tally(self, *, ends_gaps: bool = False) -> list[Tally]:
        for pipe in self._pipes:
            pipe.send(ends_gaps)
        return [tally for pipe in self._pipes for tally in self._answer(pipe)]

    def viewers(self, *, ends_gaps: bool = False) -> list[Tally]:
        return [tally for tally in self.tally(ends_gaps=ends_gaps) if tally.is_viewer]

    def _invite(self, places: list[tuple[str, int | None]]) -> None:
        shares: dict[Connection, list[Invitation]] = {}
        for world, seat in places:
            number = next(self._numbers)
            front = self._fronts[number % len(self._fronts)]
            token = sign_token(front.secret, "view" if seat is None else "play", f"p{number}")
            share = shares.setdefault(self._pipes[number % len(self._pipes)], [])
            share.append(Invitation(front.port, world, token, seat))
        for pipe, share in shares.items():
            pipe.send(share)
        for pipe in shares:
            self._answer(pipe)

    @staticmethod
    def _answer(pipe: Connection) -> list[Tally]:
        answer: list[Tally] | str = pipe.recv()
        if isinstance(answer, str):
            raise Failure(answer)
        return answer
