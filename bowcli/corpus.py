"""Text on its way through the workers: read, analyzed, and accounted for in order."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from bowcli.config.settings import InputSettings
from bowcli.errors import BowError
from bowcli.reading.batches import Batch, Receipt, batches_of, load
from bowcli.reading.ledger import Documents, Ledger
from bowcli.reading.memory import batches_of_texts
from bowcli.reading.sources import Source
from bowcli.running.executors import run_tasks
from bowcli.running.options import RunOptions
from bowcli.text.chain import Chain, Emptied, Findings
from bowcli.text.ngrams import Terms

Result = TypeVar("Result")
Worked = tuple[list[Receipt], Findings, Result]


class Corpus:
    """It can be analyzed once. Afterwards `notes` holds what the user should hear of."""

    def __init__(
        self, batches: Callable[[int], Iterator[Batch]], ledger: Ledger | None, run: RunOptions
    ) -> None:
        self._batches, self._ledger = batches, ledger
        self.run = run
        self.notes: list[str] = []
        self.emptied_by = Emptied(-1, "")  # the last step that left a batch with no terms
        self.on_progress: Callable[[int], object] = int  # told of the bytes that each batch held

    @staticmethod
    def of_sources(sources: Sequence[Source], settings: InputSettings, run: RunOptions) -> "Corpus":
        return Corpus(partial(batches_of, sources, settings), Ledger(settings), run)

    @staticmethod
    def of_texts(texts: Iterable[str | None], run: RunOptions) -> "Corpus":
        return Corpus(partial(batches_of_texts, texts), None, run)

    def analyze(
        self, chain: Chain, finish: Callable[[Terms], Result]
    ) -> Iterator[tuple[Documents | None, Result]]:
        """Each batch's ids and labels, if it came from files, and what `finish` made of its terms."""
        tokenizer = chain.tokenizer
        batches = self._batches(self.run.batch_bytes or tokenizer.batch_bytes)
        task: Callable[[Batch], Worked[Result]] = partial(_work, chain, finish)
        if self.run.scheduler:
            task = partial(_work_elsewhere, chain.versions, chain, finish)
        remarks: Counter[str] = Counter()
        for receipts, findings, result in run_tasks(task, batches, self.run, tokenizer.needs_processes):
            documents = self._ledger.enter(receipts) if self._ledger else None
            remarks += findings.remarks
            if findings.emptied:
                self.emptied_by = max(self.emptied_by, findings.emptied)
            self.on_progress(sum(receipt.size for receipt in receipts))
            yield documents, result
        self.notes += self._ledger.close() if self._ledger else []
        self.notes += [remark.replace("{}", f"{times:,}") for remark, times in remarks.items()]


def _work(chain: Chain, finish: Callable[[Terms], Result], batch: Batch) -> Worked[Result]:
    texts, receipts = load(batch)
    terms, findings = chain(texts)
    return receipts, findings, finish(terms)


def _work_elsewhere(
    versions: dict[str, str], chain: Chain, finish: Callable[[Terms], Result], batch: Batch
) -> Worked[Result]:
    """Checked with each batch, since a worker may join a cluster at any time."""
    for name, own in chain.versions.items():
        if own != versions.get(name):
            raise BowError(
                f"A Dask worker has {name} {own}, and this machine {versions.get(name)}, so their tokens "
                "could differ. Install the same version everywhere."
            )
    return _work(chain, finish, batch)
