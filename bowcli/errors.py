"""The errors that users see. Each message says where, what, and the cure."""

import importlib
from collections.abc import Iterable
from types import ModuleType


class BowError(ValueError):
    """Bad data or a failed run."""

    exit_status = 1


class UsageError(BowError):
    """Bad usage or a bad config."""

    exit_status = 2


class BowWarning(UserWarning):
    """The run went on, but its result may not be what was meant."""


def quoted(text: str, longest: int = 60) -> str:
    return f'"{text}"' if len(text) <= longest else f'"{text[:longest]}..."'


def listed(names: Iterable[object], most: int = 20) -> str:
    words = [str(name)[:80] for name in names]
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + rest


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def suggestion(word: str, choices: Iterable[str]) -> str:
    """A sentence that names the nearest choice, or all of them when none is near."""
    from difflib import get_close_matches

    by_lowercase = {choice.lower(): choice for choice in choices}
    nearest = get_close_matches(word[:80].lower(), by_lowercase, n=1)
    if nearest:
        return f'Did you mean "{by_lowercase[nearest[0]]}"?'
    return f"Choose from: {listed(by_lowercase.values(), most=80)}."


def import_extra(module: str, extra: str, alternative: str = "") -> ModuleType:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        import shlex
        import sys

        raise BowError(
            f'This needs the "{extra}" extra ({error}). Install it from a checkout of bow with: '
            f"{shlex.quote(sys.executable)} -m pip install '.[{extra}]'{alternative}"
        ) from None
