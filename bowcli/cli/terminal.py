"""Messages and progress, on standard error."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import click

from bowcli.cli.spelling import as_flag
from bowcli.errors import BowWarning

# What a terminal would obey and not show: control characters, and the marks that reverse text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def say(message: str, heading: str = "", colour: str | None = None) -> None:
    if colour and not os.environ.get("NO_COLOR"):
        heading = click.style(heading, fg=colour, bold=True)
    # Nobody listening is no reason to fail a run.
    with suppress(OSError):
        click.echo(heading + "\n".join(map(printable, message.split("\n"))), err=True)


def warn(message: str) -> None:
    say(BowWarning(message).spelled(as_flag), "Warning: ", "yellow")


def warn_all(messages: list[str]) -> None:
    for message in messages:
        warn(message)


def error(message: str) -> None:
    say(message, "Error: ", "red")


@contextmanager
def progress(total_bytes: int | None, quiet: bool) -> Iterator[Callable[[int], object]]:
    if quiet or not sys.stderr or not sys.stderr.isatty():
        yield int
        return
    from tqdm import tqdm

    with tqdm(total=total_bytes, unit="B", unit_scale=True, leave=False, delay=0.2) as bar:
        yield bar.update
