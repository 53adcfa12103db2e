"""Taking out the white space that a Korean analyzer was asked to keep as tokens."""

from dataclasses import replace

import numpy as np

from bowcli.arrays.arrow import is_matched
from bowcli.text.breaks import MARKS
from bowcli.text.step import TokenFilter
from bowcli.text.tokenizers.korean import SPACE_TAG
from bowcli.text.tokenizing import NO_TOKENS
from bowcli.text.tokens import Tokens


class Spaces(TokenFilter):
    """Remove the spaces, and note a break at each one that follows a mark."""

    if_empty = NO_TOKENS

    def __init__(self, notes_spaces: bool) -> None:
        self._notes_spaces = notes_spaces

    def __call__(self, tokens: Tokens) -> Tokens:
        places = tokens.stream.values
        is_space = tokens.tagged([SPACE_TAG]).take(places)
        ends_in_mark = is_matched(tokens.table, f"[{MARKS}]$")
        breaks = np.flatnonzero(is_space[1:] & ends_in_mark.take(places[:-1])) + 1
        spaces = np.flatnonzero(is_space) if self._notes_spaces else None
        return replace(tokens, breaks=breaks, spaces=spaces).without(is_space)
