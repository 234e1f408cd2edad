import json

import click

from paytable_audit.auditor.schemas import SCHEMAS, schema_of
from paytable_audit.cli import common


@click.command()
@click.argument("name", type=click.Choice(list(SCHEMAS)))
def schema(name: str) -> None:
    """Print the JSON Schema of the site file, the policy file or the JSON result."""
    common.emit([json.dumps(schema_of(name), indent=2, ensure_ascii=False), "\n"])
