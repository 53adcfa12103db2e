"""One step of the chain. It knows nothing of its neighbours."""

from abc import ABC, abstractmethod
from typing import Generic, TypeVar

from bowcli.text.tokens import Tokens

Given = TypeVar("Given")
Made = TypeVar("Made")


class Step(ABC, Generic[Given, Made]):
    # What to tell the user if it leaves nothing of a corpus. None for a step that removes nothing.
    if_empty: str | None = None

    @abstractmethod
    def __call__(self, given: Given, /) -> Made: ...


TokenFilter = Step[Tokens, Tokens]
