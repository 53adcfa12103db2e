"""bow turns Korean and English text into sparse matrices."""

from typing import TYPE_CHECKING, Any

from bowcli.errors import BowError, BowWarning, UsageError
from bowcli.version import VERSION as __version__

if TYPE_CHECKING:
    from bowcli.api import Vectors, load, vectorize

__all__ = ["BowError", "BowWarning", "UsageError", "Vectors", "__version__", "load", "vectorize"]


def __getattr__(name: str) -> Any:
    # The API needs SciPy, whose import the command line should not pay for.
    if name not in __all__:
        raise AttributeError(f"module 'bowcli' has no attribute {name!r}")
    from bowcli import api

    return getattr(api, name)
