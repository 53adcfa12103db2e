"""What a pattern can see, worked out from its parse tree, so that text can be cut up before it is matched."""

import re
from collections.abc import Iterator
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any, NamedTuple

_ASCII = "".join(map(chr, range(128)))
_WORD_CHARACTERS = frozenset(re.findall(r"\w", _ASCII))
_WIDE_SPACES = "\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_ONE_CHARACTER = ("LITERAL", "NOT_LITERAL", "IN", "ANY")


class Reach(NamedTuple):
    # To the pattern, any other ASCII character is no different from the text's edge.
    visible: frozenset[str]
    # A run of visible characters that is at least this long is one whole match. None if that is not sure.
    whole_from: int | None


class _SeesEverything(Exception):
    pass


def reach_of(pattern: str) -> Reach | None:
    """None if the pattern can see white space."""
    tree = _parser.parse(pattern)
    try:
        visible = frozenset(_visible(tree, tree.state))
    except _SeesEverything:
        return None
    if any(character.isspace() for character in visible):
        return None
    return Reach(visible, max(1, tree.getwidth()[0]) if _takes_whole_runs(tree, visible) else None)


def _visible(nodes: Any, state: Any) -> Iterator[str]:
    for operator, argument in nodes:
        match operator.name, argument:
            case name, _ if name in _ONE_CHARACTER:
                one_character = _compiler.compile(_parser.SubPattern(state, [(operator, argument)]))
                yield from filter(one_character.match, _ASCII + _WIDE_SPACES)
            case "AT", place if place.name == "AT_BOUNDARY":
                yield from _WORD_CHARACTERS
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


def _takes_whole_runs(tree: Any, visible: frozenset[str]) -> bool:
    r"""Whether the pattern is one class of characters repeated without end, as [a-z]+ and \b\w\w+\b are."""
    nodes = list(tree)
    for edge in (0, -1):
        if nodes and nodes[edge][0].name == "AT" and visible == _WORD_CHARACTERS:
            del nodes[edge]
    if not nodes or nodes[-1][0].name != "MAX_REPEAT":
        return False
    _, most, repeated = nodes.pop()[1]
    return (most, len(repeated)) == (_parser.MAXREPEAT, 1) and all(
        node[0].name in _ONE_CHARACTER and frozenset(_visible([node], tree.state)) == visible
        for node in (*nodes, *repeated)
    )
