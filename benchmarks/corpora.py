"""Build the public corpora behind docs/speed.md.

English, on Debian 12: the GCIDE dictionary's entries, and the Linux documentation in pieces, shuffled.

    apt-get download dict-gcide linux-doc-6.1
    for package in *.deb; do dpkg -x "$package" unpacked; done
    python benchmarks/corpora.py english unpacked english.jsonl

Manuals, with code, Greek and curly quotes: each page of SageMath's, Python's and PostgreSQL's documentation.
Glossaries, with accents and Greek: entries of WordNet, FOLDOC, the Jargon File and FreeDict.

    apt-get download sagemath-doc python3.11-doc postgresql-doc-15
    apt-get download dict-wn dict-foldoc dict-jargon dict-freedict-eng-ell dict-freedict-eng-fra
    for package in *.deb; do dpkg -x "$package" more; done
    python benchmarks/corpora.py manuals more manuals.jsonl
    python benchmarks/corpora.py glossaries more glossaries.jsonl

Korean: ratings.txt of Lucy Park's Naver sentiment movie corpus (NSMC, CC0), from github.com/e9t/nsmc.

    python benchmarks/corpora.py korean ratings.txt korean.jsonl

Formal Korean, on Debian 12: each page of four manuals that is mostly in Korean.

    apt-get download installation-guide-amd64 libreoffice-help-ko gimp-help-ko debian-faq-ko
    for package in *.deb; do dpkg -x "$package" manuals; done
    python benchmarks/corpora.py formal manuals formal.jsonl
"""

import csv
import gzip
import html
import random
import re
import sys
from pathlib import Path

from inputs import write_jsonl


def _entries(unpacked, name, between):
    dictionary = gzip.decompress(Path(unpacked, f"usr/share/dictd/{name}.dict.dz").read_bytes())
    return re.split(between, dictionary.decode(errors="replace"))


def _pages(unpacked):
    """The text of each HTML file, once."""
    paths = (path for path in sorted(Path(unpacked).rglob("*.html")) if path.is_file())
    pages = (path.read_text("utf-8", "replace") for path in paths)
    return dict.fromkeys(" ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split()) for page in pages)


def manuals(unpacked):
    return [{"text": text} for text in _pages(unpacked)]


def glossaries(unpacked):
    names = ("wn", "foldoc", "jargon", "freedict-eng-ell", "freedict-eng-fra")
    texts = [text for name in names for text in _entries(unpacked, name, r"\n(?=\S)")]
    random.Random(0).shuffle(texts)
    return [{"id": row, "text": text} for row, text in enumerate(texts)]


def english(unpacked):
    texts = _entries(unpacked, "gcide", r"\n\n(?=\S)")
    for path in sorted(Path(unpacked, "usr/share/doc/linux-doc-6.1/Documentation").rglob("*.gz")):
        try:
            page = gzip.decompress(path.read_bytes()).decode()
        except (OSError, UnicodeDecodeError):  # a dangling link, or a picture
            continue
        texts += [page[start : start + 2000] for start in range(0, len(page), 2000)]
    random.Random(0).shuffle(texts)
    return [{"id": str(row), "text": text} for row, text in enumerate(texts)]


def korean(ratings):
    with open(ratings, encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t")
        return [{"id": row["id"], "text": row["document"], "label": row["label"]} for row in rows]


def formal(unpacked):
    return [{"text": text} for text in _pages(unpacked) if len(re.findall("[가-힣]", text)) > len(text) / 4]


if __name__ == "__main__":
    if len(sys.argv) != 4 or sys.argv[1] not in ("english", "manuals", "glossaries", "korean", "formal"):
        sys.exit(__doc__)
    write_jsonl(sys.argv[3], globals()[sys.argv[1]](sys.argv[2]))
