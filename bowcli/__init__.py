"""bow turns Korean and English text into sparse matrices. docs/python.md is the guide to these names."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from bowcli.errors import BowError, BowWarning, UsageError
from bowcli.version import VERSION as __version__

if TYPE_CHECKING:
    from bowcli.reading.corpus import files
    from bowcli.vectors import Vectors
    from bowcli.verbs.cooccur import cooccur
    from bowcli.verbs.dedupe import dedupe
    from bowcli.verbs.folders import load
    from bowcli.verbs.merge import merge
    from bowcli.verbs.phrases import phrases
    from bowcli.verbs.tokenize import tokenize
    from bowcli.verbs.transform import transform
    from bowcli.verbs.vectorize import vectorize

__all__ = [
    "BowError", "BowWarning", "UsageError", "Vectors", "__version__",
    "cooccur", "dedupe", "files", "load", "merge", "phrases", "tokenize", "transform", "vectorize",
]  # fmt: skip

_HOMES = {"files": "reading.corpus", "Vectors": "vectors", "load": "verbs.folders"}


def __getattr__(name: str) -> Any:
    # Each is imported when first used, so that a command pays only for its own.
    if name not in __all__:
        raise AttributeError(f"module 'bowcli' has no attribute {name!r}")
    return getattr(import_module(f"bowcli.{_HOMES.get(name, f'verbs.{name}')}"), name)


def __dir__() -> list[str]:
    return __all__
