import json

import click

from bowcli.config import files
from bowcli.config.schema import json_schema


@click.command()
@click.argument("preset", default="count", type=click.Choice(files.preset_names(), case_sensitive=False))
@click.option("--schema", is_flag=True, help="Print the config's JSON Schema, for editors.")
def init(preset: str, schema: bool) -> None:
    """Print a commented config to start from.

    \b
    Example:
      bow init tfidf > bow.yaml
      bow vectorize examples/english.jsonl -c bow.yaml -o out
    """
    if schema:
        click.echo(json.dumps(json_schema(), ensure_ascii=False, indent=2))
    else:
        click.echo(files.read_text(files.preset_path(preset), preset), nl=False)
