"""One step of the chain. It knows nothing of its neighbours."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from bowcli.arrays.ragged import Ints
from bowcli.text.tokens import Tokens

Takes = TypeVar("Takes")
Gives = TypeVar("Gives")


class Step(ABC, Generic[Takes, Gives]):
    # What to tell the user if it leaves nothing of a corpus. None for a step that removes nothing.
    if_empty: str | None = None
    setting: str | None = None  # the one that asked for it, if it drops tokens
    needs_processes = False  # it holds the GIL for most of its work

    @abstractmethod
    def __call__(self, given: Takes, /) -> Gives: ...


TokenFilter = Step[Tokens, Tokens]


class Rule(Step[Takes, Takes]):
    """A step that counts what it does, so that the user can hear of it."""

    name = ""  # in the summary. Only a rule that counts the documents that it changed has one.

    @abstractmethod
    def applied(self, given: Takes, /) -> tuple[Takes, Ints]:
        """The result, and some counts, which are added up over a corpus."""

    def __call__(self, given: Takes, /) -> Takes:
        return self.applied(given)[0]

    def unused(self, counts: Ints) -> str | None:
        """A warning, if a corpus's counts point to a typing slip."""
        return None
