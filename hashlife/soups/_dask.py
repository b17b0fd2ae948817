"""Connecting to a Dask cluster, or saying in one line why not."""

import asyncio
import re
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager

from hashlife._support.errors import HashlifeError
from hashlife._support.text import printable, quoted

_CONNECT_SECONDS = 3
_MAX_PORT = 65535


@contextmanager
def dask_workers(address: str) -> Iterator[tuple[Executor, int]]:
    """An executor for the cluster whose scheduler is at `address`, and how many threads it has now."""
    try:
        from distributed import Client
    except ImportError:
        raise HashlifeError("a cluster needs Dask: pip install distributed") from None
    if not address.strip():  # Dask would start a cluster of its own
        raise HashlifeError("the scheduler's address is empty: write it like tcp://HOST:8786")
    if (port := re.search(r":\s*([-+]?[\d_]{1,100})\s*$", address)) and not _is_port(port[1]):
        # The system would wrap it round, and connect to a port that nobody named.
        raise HashlifeError(f"the port in {quoted(address)} must be from 1 to {_MAX_PORT}")
    with ExitStack() as stack:
        try:
            _check_scheduler(address)
            client = stack.enter_context(Client(address, timeout=_CONNECT_SECONDS, set_as_default=False))  # type: ignore[no-untyped-call]
            threads = sum(client.nthreads().values())
        except Exception as error:  # Dask has no error type of its own for a bad address or a strange reply
            raise HashlifeError(
                f"cannot reach a Dask scheduler at {quoted(address)}: {printable(_cause(error))}"
            ) from None
        yield client.get_executor(pure=False), threads


def _is_port(text: str) -> bool:
    return text.isdecimal() and 1 <= int(text) <= _MAX_PORT


def _check_scheduler(address: str) -> None:
    """Raise unless a scheduler answers.

    A Client waits for ever on a port that stays silent, and one that fails to start cannot be closed.
    """
    from distributed import Security, rpc

    async def role() -> object:
        credentials = Security().get_connection_args("client")  # type: ignore[no-untyped-call]
        async with rpc(address, connection_args=credentials) as peer:  # type: ignore[no-untyped-call]
            return (await peer.identity())["type"]

    if (found := asyncio.run(asyncio.wait_for(role(), _CONNECT_SECONDS))) in ("Worker", "Nanny"):
        raise ValueError(f"that is the address of a {str(found).lower()}")


def _cause(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return f"no answer in {_CONNECT_SECONDS} seconds"
    if isinstance(error, MemoryError):  # Dask took the first bytes of the reply for its length
        return "something else answers there"
    return str(error) or type(error).__name__
