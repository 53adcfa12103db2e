"""Workers on a Dask cluster."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from bowcli.errors import BowError, import_extra

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60


@contextmanager
def cluster(address: str) -> Iterator[tuple[Executor, int]]:
    distributed = import_extra("distributed", "dask")
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BowError(f'--scheduler {address}: {error}. Is "dask scheduler" running there?') from None
    try:
        try:
            client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise BowError(
                f"--scheduler {address}: no workers. Start some with: dask worker {address}"
            ) from None
        yield client.get_executor(pure=False), sum(client.nthreads().values())
    except distributed.KilledWorker:
        raise BowError(
            f"--scheduler {address}: one batch killed several workers. Give them more memory."
        ) from None
    except (CancelledError, distributed.comm.CommClosedError) as error:
        raise BowError(
            f"--scheduler {address}: the cluster dropped the work ({error}). Check its log."
        ) from None
    finally:
        client.close()
