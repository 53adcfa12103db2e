"""Input past a stated limit is refused, under a cap on memory."""

import gzip

import pyarrow as pa
import pyarrow.parquet
import pytest

CAPPED = "ulimit -d 1000000;"
MIB = 1 << 20


@pytest.mark.parametrize("arguments", ["big.txt", "big.txt --unit line", "big.txt --format jsonl"])
def test_a_plain_document_that_is_too_large(here, arguments):
    with open(here / "big.txt", "wb") as file:
        file.write(b"a" * MIB)
        file.truncate(4000 * MIB)
    here.fails(f"{CAPPED} bow vectorize {arguments} -o out", "big.txt", "256 MiB")


@pytest.mark.parametrize(
    ("name", "start"),
    [("in.txt.gz", b""), ("in.jsonl.gz", b'{"text": "'), ("in.json.gz", b'["'), ("in.csv.gz", b'text\n"')],
)
def test_a_compression_bomb(here, name, start):
    here.write(name, gzip.compress(start) + gzip.compress(b"a" * 16 * MIB) * 200)
    here.fails(f"{CAPPED} bow vectorize {name} -o out", name, "256 MiB")


@pytest.mark.parametrize("name", ["in.jsonl", "in.json"])
def test_json_nesting(here, name):
    def nested(depth):
        here.write(name, '{"text": "ant", "x": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}\n")

    nested(100)
    assert here.vectorize(name).vocab == ["ant"]
    for depth in (102, 1_000_000):
        nested(depth)
        here.fails(f"{CAPPED} bow vectorize {name} -o out", f"{name}:1:", "100 levels")


LAUGHS = "".join(f"&a{n + 1} [{f'*a{n}, ' * 9}], " for n in range(12))


@pytest.mark.parametrize(
    ("config", "phrase"),
    [
        ("#" * 2 * MIB, "1 MiB"),
        ("stopwords: {words: [&a " + "x" * 100_000 + ", *a" * 5000 + "]}", "1 MiB"),
        (f"stopwords: {{words: [&a0 x, {LAUGHS}]}}", "nested"),
        ("stopwords: {words: &a [*a]}", "nested"),
        ("stopwords: " + "[" * 100_000, "nested"),
    ],
    ids=["size", "aliases", "laughs", "cycle", "depth"],
)
def test_config_size(here, config, phrase):
    here.write("c.yaml", config)
    here.fails(f"{CAPPED} bow vectorize c.yaml -c c.yaml -o out", "c.yaml", phrase, status=2)


LONG_TEXT = "ant bee " * (MIB // 8)


def test_many_compressed_files_do_not_pile_up_in_one_batch(here):
    packed = gzip.compress(LONG_TEXT.encode())
    for number in range(400):
        here.write(f"logs/{number}.log.gz", packed)
    assert here.vectorize("logs -j 2", CAPPED).table == [[MIB // 8] * 2] * 400


@pytest.mark.parametrize("encoding", [None, "DELTA_BYTE_ARRAY"])
def test_repeated_text_in_parquet_does_not_pile_up_in_one_batch(here, encoding):
    table = pa.table({"text": pa.chunked_array([[LONG_TEXT[: MIB // 8]] * 100] * 32)})
    pyarrow.parquet.write_table(
        table, here / "in.parquet", use_dictionary=not encoding, column_encoding=encoding
    )
    assert here.vectorize("in.parquet -j 2", CAPPED).table == [[MIB // 64] * 2] * 3200
