"""One step of the chain. It knows nothing of its neighbours."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from bowcli.text.tokens import Tokens

Takes = TypeVar("Takes")
Gives = TypeVar("Gives")


class Step(ABC, Generic[Takes, Gives]):
    # What to tell the user if it leaves nothing of a corpus. None for a step that removes nothing.
    if_empty: str | None = None

    @abstractmethod
    def __call__(self, given: Takes, /) -> Gives: ...


TokenFilter = Step[Tokens, Tokens]
