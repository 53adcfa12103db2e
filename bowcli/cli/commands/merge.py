import click

from bowcli import merging
from bowcli.cli import options, terminal
from bowcli.cli.invocation import Invocation
from bowcli.store import layout


@click.command()
@click.argument("folders", metavar="DIR...", nargs=-1, required=True, type=click.Path())
@options.output_folder
@options.settings("vocabulary", "weighting")
@options.counts_only
@options.depfile
@options.jobs
@options.quiet
@options.pass_invocation
def merge(call: Invocation, folders: tuple[str, ...], output: str, counts_only: bool) -> None:
    """Join shards made by vectorize --counts-only, then prune and weight.

    The result is that of one run over all the shards' input.

    \b
    Example:
      bow vectorize examples/english.jsonl --counts-only -o monday
      bow vectorize examples/english-new.jsonl --counts-only -o tuesday
      bow merge monday tuesday --min-df 2 --weighting tfidf -o out
    """
    asked = call.resolve()
    shards = [call.open_folder(folder, (layout.SHARD,)).closed() for folder in folders]
    settings, kind = call.whole_or_shard(merging.merged_settings(shards, asked), counts_only)
    terminal.warn_all(merging.repeat_notes(shards) + merging.version_notes(shards))
    call.write(output, lambda: merging.merge(shards, settings, kind, call.run))
