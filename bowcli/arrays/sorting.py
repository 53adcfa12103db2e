"""Counting and ordering by packing several small integers into one, which NumPy sorts fastest."""

import numpy as np

from bowcli.arrays.ragged import Ints, lengths_of


def bits_for(largest: int | np.integer) -> int:
    return int(largest).bit_length()


def key_type(bits: int) -> type[np.uint32] | type[np.int64]:
    assert bits < 64, "a packed key would wrap"
    return np.uint32 if bits <= 32 else np.int64


def run_lengths(ordered: Ints) -> tuple[Ints, Ints]:
    """[3, 3, 7] -> ([3, 7], [2, 1])"""
    edge = np.ones(len(ordered) + 1, bool)
    np.not_equal(ordered[1:], ordered[:-1], out=edge[1:-1])
    offsets = np.flatnonzero(edge)
    return ordered.take(offsets[:-1]), lengths_of(offsets)


def sort_together(keys: Ints, key_bits: int, values: Ints) -> tuple[Ints, Ints]:
    """Both arrays in the order of `keys`, ties by value. Neither holds a negative number."""
    value_bits = bits_for(values.max(initial=0))
    if key_bits + value_bits >= 64:
        order = np.lexsort((values, keys))
        return keys[order], values[order]
    packed = np.left_shift(keys, value_bits, dtype=np.int64)
    packed |= values
    packed.sort()
    values = packed & ((1 << value_bits) - 1)
    packed >>= value_bits
    return packed, values


def stable_order(keys: Ints) -> Ints:
    """A stable argsort of keys that are not negative."""
    return sort_together(keys, bits_for(keys.max(initial=0)), np.arange(len(keys)))[1]


def inverse(order: Ints) -> Ints:
    """The place of each item in `order`: [2, 0, 1] -> [1, 2, 0]"""
    places = np.empty(len(order), np.int32)
    places[order] = np.arange(len(order), dtype=np.int32)
    return places


def dictionary_order(columns: list[Ints]) -> Ints:
    """An argsort by the first column, then the second, and so on. No value is negative."""
    keys = columns[0].astype(np.int64)
    for column in columns[1:]:
        bits = bits_for(column.max(initial=0))
        if bits_for(keys.max(initial=0)) + bits >= 64:
            keys = np.unique(keys, return_inverse=True)[1]
        keys <<= bits
        keys |= column
    return stable_order(keys)
