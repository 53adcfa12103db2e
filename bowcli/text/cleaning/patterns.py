"""The user's own patterns."""

import re

from bowcli.arrays.arrow import Strings, from_texts
from bowcli.arrays.ragged import Ints
from bowcli.errors import quoted
from bowcli.text.cleaning.composing import composed
from bowcli.text.cleaning.rule import CleaningRule


class Pattern(CleaningRule):
    """With no replacement, it removes what it finds."""

    needs_processes = True  # it may backtrack for hours, and `re` hears signals only in a main thread

    def __init__(self, pattern: str, replacement: str | None = None) -> None:
        super().__init__(quoted(pattern))
        self._pattern, self._replacement = re.compile(composed(pattern)), replacement

    def cleaned(self, texts: Strings) -> Strings:
        replacement = _a_space if self._replacement is None else self._replacement
        return from_texts([self._pattern.sub(replacement, text) for text in texts.to_pylist()])

    def unused(self, counts: Ints) -> str | None:
        key = "clean.patterns" if self._replacement is None else "clean.replace"
        return None if counts.any() else f"{key}: {self.name} changed no document. Check it, and its case."


def _a_space(found: re.Match[str]) -> str:
    """A pattern such as x* also matches the nothing between any two letters."""
    return " " if found[0] else ""
