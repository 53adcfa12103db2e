"""The options that commands share. Each writes into the command's Invocation."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import click
from click.shell_completion import CompletionItem

from bowcli.cli.invocation import Invocation
from bowcli.config import flags
from bowcli.config.entries import Entry
from bowcli.config.settings import DECLARED, plain

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

pass_invocation = click.make_pass_decorator(Invocation, ensure=True)

inputs = click.argument(
    "inputs", metavar="INPUT...", nargs=-1, required=True, type=click.Path(readable=False)
)
folder = click.argument("folder", metavar="DIR", type=click.Path())
output_folder = click.option(
    "-o", "--output", metavar="DIR", required=True, type=click.Path(), help="The folder to write."
)
output_file = click.option(
    "-o",
    "--output",
    metavar="FILE",
    required=True,
    type=click.Path(allow_dash=True),
    callback=lambda _, __, path: "/dev/stdout" if path == "-" else path,
    help="The file to write, or - for standard output.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines, not a table.")
counts_only = click.option(
    "--counts-only", is_flag=True, help="Write an unpruned shard of counts, for bow merge."
)


class Number(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if math.isnan(number := super().convert(value, param, ctx)):  # which no range keeps out
            self.fail(f"{value} is not a number.", param, ctx)
        return number


def top(help: str, default: int | None = 10) -> Decorator:
    kind = click.IntRange(1, 1 << 30)
    return click.option("--top", metavar="N", type=kind, default=default, show_default=True, help=help)


def together(*decorators: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


one_row = together(
    click.option("--id", "id", metavar="ID", help="Only the row with this id."),
    click.option("--row", metavar="N", type=click.IntRange(0), help="Only this row, counted from 0."),
)


def _shared(*names: str, store: Callable[[Invocation, Any], object], **attributes: Any) -> Decorator:
    def callback(context: click.Context, _: click.Parameter, value: Any) -> None:
        if value not in (None, False, ()) and not context.resilient_parsing:
            store(context.ensure_object(Invocation), value)

    return click.option(*names, callback=callback, expose_value=False, **attributes)


def _entries(*names: str, read: Callable[[Any], list[Entry]], **attributes: Any) -> Decorator:
    return _shared(*names, store=lambda call, value: call.flags.extend(read(value)), **attributes)


def _attribute(*names: str, name: str, **attributes: Any) -> Decorator:
    return _shared(*names, store=lambda call, value: setattr(call, name, value), **attributes)


def _run_option(*names: str, change: Callable[[Any], dict[str, Any]], **attributes: Any) -> Decorator:
    return _shared(
        *names,
        store=lambda call, value: setattr(call, "run", replace(call.run, **change(value))),
        **attributes,
    )


def _flag_for(key: str, flag: str) -> Decorator:
    declared = DECLARED[key]
    choices = declared.kind.schema.get("enum", [])
    default = declared.default[0] if declared.kind.many else plain(declared.default)
    return _entries(
        flag,
        read=lambda value: [Entry(key, list(value) if declared.kind.many else value, flag)],
        multiple=declared.kind.many,
        metavar="|".join(choices)
        or ("FIELD" if key.endswith("field") else "NAME" if "encoding" in key else "N"),
        help=declared.help + ("" if default is None else f"  [default: {default}]"),
        shell_complete=lambda _, __, typed: [
            CompletionItem(name) for name in choices if name.startswith(typed)
        ],
    )


def _assignments(texts: tuple[str, ...]) -> list[Entry]:
    from bowcli.config.yaml_entries import from_assignment

    return list(map(from_assignment, texts))


_SHORTHANDS = {
    "input": _entries(
        "--no-header",
        read=lambda _: [Entry("input.header", "false", "--no-header")],
        is_flag=True,
        help="A CSV or TSV file starts with data. Choose its columns by number.",
    ),
    "stopwords": _entries(
        "--stopwords",
        read=lambda names: flags.stopword_entries(names, "--stopwords"),
        multiple=True,
        metavar="NAME|FILE",
        type=click.Path(),
        help="Words to remove: english, korean, or a file with one a line. Repeatable.",
    ),
    "ngrams": _entries(
        "--ngrams",
        read=lambda text: flags.ngram_entries(text, "--ngrams"),
        metavar="MIN-MAX",
        help="The tokens in a term: 1-2 is single words and pairs.  [default: 1-1]",
    ),
}


def settings(*sections: str) -> Decorator:
    """--config, --set, and the flags of these sections of the config."""
    section_flags = []
    for section in sections:
        declared = {key: each.flag for key, each in DECLARED.items() if key.startswith(f"{section}.")}
        section_flags += [_flag_for(key, flag) for key, flag in declared.items() if flag]
        section_flags += [_SHORTHANDS[section]] if section in _SHORTHANDS else []
    return together(
        _attribute(
            "-c",
            "--config",
            name="configs",
            multiple=True,
            metavar="FILE",
            type=click.Path(),
            help="A YAML config, or a preset's name. Later ones override earlier ones.",
        ),
        *section_flags,
        _entries(
            "--set",
            read=_assignments,
            multiple=True,
            metavar="KEY=VALUE",
            help="Set any key of the config, such as tokenizer.stem=english. Repeatable.",
            shell_complete=lambda _, __, typed: [f"{key}=" for key in DECLARED if key.startswith(typed)],
        ),
    )


quiet = _attribute(
    "-q", "--quiet", name="quiet", is_flag=True, help="No progress and no summary. Warnings stay."
)
jobs = _run_option(
    "-j",
    "--jobs",
    change=lambda jobs: {"jobs": jobs},
    metavar="N",
    type=click.IntRange(1, 1024),
    help="Workers.  [default: every core]",
)
depfile = _attribute(
    "--depfile",
    name="depfile",
    metavar="FILE",
    type=click.Path(),
    help="Write Make rules for all that was read.",
)
reading_run = together(
    jobs,
    _run_option(
        "--no-cache",
        change=lambda _: {"cache": False},
        is_flag=True,
        help="Neither read nor write the saved copy of Okt's dictionary.",
    ),
    _run_option(
        "--scheduler",
        change=lambda address: {"scheduler": address},
        metavar="ADDRESS",
        help="Run on this Dask cluster.",
    ),
    quiet,
)
