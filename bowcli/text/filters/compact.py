"""The last filter, which carries out what the others decided."""

import numpy as np

from bowcli.arrays.arrow import intern, to_arrow
from bowcli.arrays.ragged import Ragged
from bowcli.text.step import TokenFilter
from bowcli.text.tokens import Tokens


class Compact(TokenFilter):
    """Dropped tokens leave the stream, and the table holds each text once, as n-grams need."""

    def __init__(self, breaks_runs: bool = False) -> None:
        """With `breaks_runs`, no n-gram spans a token that was dropped."""
        self._breaks_runs = breaks_runs

    def __call__(self, tokens: Tokens) -> Tokens:
        kept = ~tokens.is_dropped
        table = tokens.table.filter(to_arrow(kept))
        table, distinct_places = (table, np.arange(len(table))) if tokens.is_distinct else intern(table)
        renumbered = np.full(len(kept), -1, np.int32)
        renumbered[kept] = distinct_places
        places = renumbered.take(tokens.stream.values, mode="wrap")
        gone = places < 0 if tokens.stopped is None else (places < 0) | tokens.stopped
        tokens = Tokens(table, Ragged(places, tokens.stream.offsets), runs=tokens.runs)
        return (tokens.breaking_at(gone) if self._breaks_runs else tokens).without(gone)
