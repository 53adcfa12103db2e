"""What every tokenizer does, and what it tells the chain about itself."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from bowcli.limits import MIB
from bowcli.text.tokens import Tokens

ASCII = "".join(map(chr, range(128)))
# The tokens that one entry of a word list stands for.
Phrase = list[str]


class Reach(NamedTuple):
    """What a tokenizer that never looks past white space can see."""

    # To it, any other ASCII character is no different from the text's edge.
    visible: frozenset[str]
    # A run of visible characters that is at least this long is one whole token. None if that is not sure.
    whole_from: int | None


class Tokenizer(ABC):
    reach: Reach | None = None  # None if it needs whole texts
    separator = " "  # between the tokens of an n-gram
    may_hold_spaces = False  # if so, a token and an n-gram can be the same text
    needs_processes = False  # it holds the GIL for most of its work
    batch_bytes = 4 * MIB

    @abstractmethod
    def __call__(self, texts: list[str]) -> Tokens:
        """The texts are normalized. No token is empty."""

    def phrase(self, entry: str) -> Phrase:
        return [" ".join(entry.split())]

    @property
    def notes(self) -> list[str]:
        """What the user should hear of its settings."""
        return []

    def close(self) -> None:  # noqa: B027
        """Let go of whatever it has loaded or started."""
