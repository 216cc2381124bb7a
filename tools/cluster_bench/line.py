"""A TCP proxy between one member and each NATS server, which can be blocked or slowed."""

import asyncio
import contextlib
import functools
import threading
import time


class Line:
    def __init__(self, nats_ports: list[int]) -> None:
        self.is_blocked = False
        self.delay_seconds = 0.0
        self._loop = asyncio.new_event_loop()
        self.ports = [self._loop.run_until_complete(self._listen(port)) for port in nats_ports]
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    async def _listen(self, nats_port: int) -> int:
        join = functools.partial(self._join, nats_port)
        listener = await asyncio.start_server(join, "127.0.0.1", 0)
        return int(listener.sockets[0].getsockname()[1])

    async def _join(
        self, port: int, from_member: asyncio.StreamReader, to_member: asyncio.StreamWriter
    ) -> None:
        with contextlib.closing(to_member), contextlib.suppress(OSError):
            from_nats, to_nats = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(
                self._carry(from_member, to_nats), self._carry(from_nats, to_member)
            )

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        waiting: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()
        delivery = asyncio.create_task(self._deliver(waiting, writer))
        with contextlib.suppress(OSError):
            while piece := await reader.read(1 << 16):
                waiting.put_nowait((time.monotonic() + self.delay_seconds, piece))
        waiting.put_nowait((0, b""))
        await delivery

    async def _deliver(
        self, waiting: asyncio.Queue[tuple[float, bytes]], writer: asyncio.StreamWriter
    ) -> None:
        with contextlib.closing(writer):
            while True:
                due, piece = await waiting.get()
                await asyncio.sleep(due - time.monotonic())
                while self.is_blocked:
                    await asyncio.sleep(0.01)
                if not piece or writer.is_closing():
                    return
                writer.write(piece)
