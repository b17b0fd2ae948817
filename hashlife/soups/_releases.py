"""Making sure that Dask's workers run this release, since another might count a soup differently.

Workers come and go, so the check travels with every task.
"""

import pickle
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from typing import Any

_DISTRIBUTION = "hashlife-engine"


def is_dask(executor: Executor) -> bool:
    return any(kind.__module__.startswith("distributed.") for kind in type(executor).__mro__)


def checking_release(executor: Executor) -> Callable[..., Future[Any]]:
    """`executor.submit`, except that its tasks raise BrokenExecutor on a worker of another release."""

    # Dask sends a nested function's code, and not its name. These use nothing of this package, and the task
    # stays pickled until the check is done, so they run on a worker that has any release or none.
    def release() -> str:
        from importlib.metadata import PackageNotFoundError, version

        try:
            return f"hashlife {version(_DISTRIBUTION)}"
        except PackageNotFoundError:
            return "no installed hashlife"

    def run_checked(task: bytes) -> object:
        from distributed import get_worker

        def refusal(theirs: str) -> BrokenExecutor:
            return BrokenExecutor(
                f"the worker at {get_worker().address} has {theirs}, but this machine has {ours}; "
                "install the same release on every machine"
            )

        if (theirs := release()) != ours:
            raise refusal(theirs)
        try:
            function, *arguments = pickle.loads(task)
        except (ImportError, AttributeError) as error:
            raise refusal(f"other code ({error})") from None
        return function(*arguments)

    ours = release()
    return lambda *task: executor.submit(run_checked, pickle.dumps(task))
