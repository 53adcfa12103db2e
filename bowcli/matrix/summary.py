"""What a run did, for telling the user."""

from typing import NamedTuple

from bowcli.matrix.selecting import Pruning


class Summary(NamedTuple):
    documents: int
    empty_rows: int
    columns: int
    stored: int
    steps: list[Pruning]
    unknown_share: float | None  # of the occurrences, where the terms were settled beforehand
    cleaned: dict[str, int]  # the documents that each cleaning rule changed
