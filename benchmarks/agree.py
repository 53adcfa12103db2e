"""Exit 0 if bow's result and a peer's agree: agree.py OURS THEIRS, each a folder or JSON Lines."""

import json
import sys
from pathlib import Path

import numpy as np
import scipy.sparse


def folders_agree(ours, theirs):
    if (theirs / "vocab.txt").exists() and (ours / "vocab.txt").read_bytes() != (
        theirs / "vocab.txt"
    ).read_bytes():
        return False
    left, right = (scipy.sparse.load_npz(folder / "matrix.npz") for folder in (ours, theirs))
    return left.shape == right.shape and abs(left - right).max() < 1e-9


def lines_agree(ours, theirs):
    left, right = ([json.loads(line) for line in path.read_bytes().splitlines()] for path in (ours, theirs))
    if len(left) != len(right) or not right:
        return False
    key = next(iter(right[0]))
    left, right = ([line[key] for line in lines] for lines in (left, right))
    # bm25s works in float32.
    return left == right if key == "label" else np.allclose(left, right, rtol=1e-5)


if __name__ == "__main__":
    ours, theirs = map(Path, sys.argv[1:])
    sys.exit(not (folders_agree if ours.is_dir() else lines_agree)(ours, theirs))
