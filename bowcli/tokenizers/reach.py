"""Which ASCII characters a user's pattern can see, worked out from its parse tree."""

import re
from collections.abc import Iterator
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

_ASCII = "".join(map(chr, range(128)))
_WIDE_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))


class _SeesEverything(Exception):
    pass


def reach_of(pattern: str) -> frozenset[str] | None:
    """The ASCII characters that matter to `pattern`, or None if it can see white space.

    To the pattern every other ASCII character is no different from the text's edge, so the text can be
    cut there, and each piece matched by itself.
    """
    tree = _parser.parse(pattern)
    try:
        visible = frozenset(_visible(tree, tree.state))
    except _SeesEverything:
        return None
    return None if any(character.isspace() for character in visible) else visible


def _visible(nodes: Any, state: Any) -> Iterator[str]:
    for operator, argument in nodes:
        match operator.name, argument:
            case (("LITERAL" | "NOT_LITERAL" | "IN" | "ANY"), _):
                one_character = _compiler.compile(_parser.SubPattern(state, [(operator, argument)]))
                yield from one_character.findall(_ASCII + _WIDE_SPACES)
            case "AT", place if place.name == "AT_BOUNDARY":
                yield from re.findall(r"\w", _ASCII)
            case "BRANCH", (_, branches):
                for branch in branches:
                    yield from _visible(branch, state)
            case (
                ("MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT", (_, _, inner))
                | ("ASSERT" | "ASSERT_NOT", (_, inner))
                | ("SUBPATTERN", (_, 0, 0, inner))
                | ("ATOMIC_GROUP", inner)
            ):
                yield from _visible(inner, state)
            case _:  # anchors, back references, local flags, and whatever a later Python adds
                raise _SeesEverything
