"""The few lines that close a run."""

from bowcli.errors import counted
from bowcli.matrix.summary import Summary
from bowcli.store.writing import Output


def summary_text(folder: str, output: Output, summary: Summary, seconds: float) -> str:
    documents = counted(summary.documents, "document")
    if summary.empty_rows:
        documents += f" ({summary.empty_rows:,} empty)"
    width = counted(output.matrix.shape[1], "bucket" if output.model.vocabulary is None else "term")
    lines = [f"{folder}: {documents}, {width}, {counted(output.matrix.stored, 'value')}, in {seconds:.2f} s"]
    if len(summary.steps) > 1:
        found, *steps = summary.steps
        pruned = ", ".join(f"{left:,} after {name}" for name, left in steps)
        lines.append(f"Terms: {found.terms_left:,} found, {pruned}")
    if summary.unknown_share is not None:
        lines.append(f"Unknown to the vocabulary: {summary.unknown_share:.1%} of tokens")
    return "\n".join(lines)
