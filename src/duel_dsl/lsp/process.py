"""The server's end of a worker. A pack can loop, and only a process can be stopped at any moment."""

from __future__ import annotations

import asyncio
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from duel_dsl.lsp.exchange import LENGTH_SIZE, Editor, Progress, Request, packed, unpacked


class WorkerEnded(Exception):
    """It ran out of time, or crashed. The next request gets a new one."""


class WorkerProcess:
    """Takes one request at a time."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._process: Process | None = None
        self._turn = asyncio.Lock()
        self._is_stopped = False

    async def start(self) -> Process:
        if self._is_stopped:
            raise WorkerEnded
        if self._process is None or self._process.returncode is not None:
            # -P keeps the project's folder off the path, where a file could pass for a module.
            self._process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", "duel_dsl.lsp.worker", stdin=PIPE, stdout=PIPE
            )
            assert self._process.stdin
            self._process.stdin.write(packed(self._editor))
        return self._process

    async def ask(
        self, request: Request, on_progress: Callable[[Progress], None] | None = None
    ) -> Any:
        """Raises WorkerEnded. A request that is cancelled while it waits its turn is never sent."""
        await self._turn.acquire()
        # Once it is sent, its answer must be read, or the next request would take it for its own.
        exchange = asyncio.ensure_future(self._exchange(request, on_progress))
        exchange.add_done_callback(self._end_turn)
        return await asyncio.shield(exchange)

    async def stop(self) -> None:
        """For good, even in the middle of a request."""
        self._is_stopped = True
        if process := self._process:
            with suppress(ProcessLookupError):
                process.kill()
            # An exchange that is under way reads to the end of the pipe, and then gives up its turn.
            async with self._turn:
                await process.wait()

    def _end_turn(self, exchange: asyncio.Future[Any]) -> None:
        self._turn.release()
        if not exchange.cancelled():
            # Whoever asked may have gone, and asyncio would log an error that nobody has looked at.
            exchange.exception()

    async def _exchange(
        self, request: Request, on_progress: Callable[[Progress], None] | None
    ) -> Any:
        process = await self.start()
        assert process.stdin and process.stdout
        process.stdin.write(packed(request))
        try:
            while True:
                length = int.from_bytes(await process.stdout.readexactly(LENGTH_SIZE))
                answer = unpacked(await process.stdout.readexactly(length))
                if not (on_progress and isinstance(answer, Progress)):
                    return answer
                on_progress(answer)
        except asyncio.IncompleteReadError:
            await process.wait()
            raise WorkerEnded from None
