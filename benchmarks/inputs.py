"""The inputs that the races derive from a corpus: inputs.py NAME CORPUS writes the file NAME."""

import csv
import gzip
import html
import json
import random
import shutil
import sys
import time
from pathlib import Path


def write_jsonl(path, records):
    with open(path, "w", encoding="utf-8") as file:
        file.writelines(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def _some_time(chance):
    return time.strftime("%Y-%m-%d %H:%M", time.gmtime(1_546_300_800 + chance.randrange(2 * 365 * 86_400)))


def make(name, corpus):
    with open(corpus, encoding="utf-8") as file:
        texts = [json.loads(line)["text"] for line in file]
    records = [{"id": str(row), "text": text} for row, text in enumerate(texts)]
    chance = random.Random(0)
    match name:
        case "hundred.jsonl":
            write_jsonl(name, records[:100])
        case "tenfold.jsonl":
            write_jsonl(name, records * 10)
        case "corpus.csv" | "corpus.tsv":
            with open(name, "w", encoding="utf-8", newline="") as file:
                writer = csv.writer(file, delimiter="," if name.endswith("csv") else "\t")
                writer.writerows([("id", "text"), *enumerate(texts)])
        case "corpus.json":
            Path(name).write_text(json.dumps(records, ensure_ascii=False), encoding="utf-8")
        case "corpus.parquet":
            import pyarrow.parquet

            pyarrow.parquet.write_table(pyarrow.Table.from_pylist(records), name)
        case "corpus.jsonl.gz":
            with open(corpus, "rb") as plain, gzip.open(name, "wb", 6) as packed:
                shutil.copyfileobj(plain, packed)
        case "dated.jsonl":
            write_jsonl(
                name,
                (each | {"date": _some_time(chance), "desk": chance.choice("abcdef")} for each in records),
            )
        case "corpus.xlsx":
            import xlsxwriter

            with xlsxwriter.Workbook(name, {"strings_to_urls": False, "strings_to_formulas": False}) as book:
                sheet = book.add_worksheet()
                sheet.write_row(0, 0, ["id", "date", "text"])
                for row, text in enumerate(texts[:100_000], 1):
                    sheet.write_row(row, 0, [row, _some_time(chance), " ".join(text[:30_000].split())])
        case "mails-5000.jsonl" | "mails-20000.jsonl":
            # A long template, so that the number alone does not set two mails apart.
            template = " ".join(" ".join(texts[:200]).split()[:300])
            write_jsonl(name, ({"text": f"{template} {100_000 + row}"} for row in range(int(name[6:-6]))))
        case "pages.jsonl":
            pages = (html.escape(text).replace("\n", '</p>\n<p class="line">') for text in texts)
            write_jsonl(name, ({"text": f"<div><p>{page}</p></div>"} for page in pages))
        case "lines.txt":
            Path(name).write_text("".join(text.replace("\n", " ") + "\n" for text in texts), encoding="utf-8")
        case "files":
            Path(name).mkdir()
            for row, text in enumerate(texts[:20_000]):
                Path(name, f"{row:05}.txt").write_text(text, encoding="utf-8")
        case "tiny.jsonl":
            words = " ".join(texts).split()
            starts = range(0, min(len(words), 5_000_000), 5)
            write_jsonl(name, ({"id": start, "text": " ".join(words[start : start + 5])} for start in starts))
        case "huge.jsonl":
            whole = " ".join(texts)
            write_jsonl(name, [{"text": (whole * 3)[:200_000_000]}])
        case "curly.jsonl":
            swaps = {"'": "’", '"': "”", " - ": " — ", "ee": "ée", "ai": "aï", "on ": "ón "}
            for plain, fancy in swaps.items():
                texts = [text.replace(plain, fancy) for text in texts]
            write_jsonl(name, ({"text": text} for text in texts))
        case "queries.jsonl" | "long-queries.jsonl":
            end = 11 if name == "queries.jsonl" else 28
            documents = (text.split() for text in chance.sample(texts, min(len(texts), 5000)))
            queries = [" ".join(words[3:end]) for words in documents if len(words) > end][:1000]
            write_jsonl(name, ({"text": query} for query in queries))
        case "train.jsonl" | "test.jsonl":
            # Any labels will do for timing. These are by the text's length.
            labelled = [{"text": text, "label": str(min(3, len(text) // 200))} for text in texts]
            write_jsonl(name, labelled[::10] if name == "test.jsonl" else labelled)
        case _:
            raise SystemExit(f"no input is called {name}")


if __name__ == "__main__":
    make(*sys.argv[1:])
