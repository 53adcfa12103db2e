"""How a run is carried out never changes what it writes."""

import os
import signal

import pytest
from distributed import Client, LocalCluster
from workspace import DATA_FILES, TINY_BATCHES, another_stemmer, english, korean, wait_until

RECORDS = english(400)
CONFIGS = [
    "weighting: {scheme: tfidf}\nngrams: {max: 3}\noutput: {compress: true}",
    "weighting: {scheme: bm25}\nngrams: {max: 2}\nvocabulary: {order: first-seen, min_df: 2}",
    "vocabulary: {order: frequency, max_terms: 150, max_df: 30%}\nstopwords: {words: [e, ta]}",
    "tokenizer: {type: char}\nngrams: {max: 3}\nweighting: {scheme: tfidf, tf: log}",
    "tokenizer: {pattern: '\\w+ ?'}\nngrams: {max: 2}",
    "clean: {remove: [html, numbers], replace: [[e, a]]}\ntokenizer: "
    "{synonyms: {a a: [ta]}}\nngrams: {max: 2}",
    "vocabulary: {hash_buckets: 256}\nweighting: {scheme: tfidf}",
]


@pytest.fixture(scope="module")
def cluster():
    on_loopback = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_kwargs=on_loopback,
        dashboard_address="127.0.0.1:0",
    ) as local:
        yield local


@pytest.mark.parametrize("config", CONFIGS)
def test_every_way_of_running(here, cluster, config):
    here.write("c.yaml", config)
    here.write_jsonl("in.jsonl", RECORDS)
    for name, records in {"a": RECORDS[:150], "empty": [], "b": RECORDS[150:]}.items():
        here.write_jsonl(f"{name}.jsonl", records)
        here.run(f"bow vectorize {name}.jsonl -c c.yaml --counts-only -o {name}")
    run = "bow vectorize in.jsonl -c c.yaml"
    here.run(f"""
        {run} -j 1 -o one
        LC_ALL=C PYTHONHASHSEED=7 BOW_BATCH_BYTES=9000 {run} -j 3 -o three
        {TINY_BATCHES} {run} -o spilled
        BOW_BATCH_BYTES=9000 {run} --scheduler {cluster.scheduler_address} -o dask
        bow merge a empty b -c c.yaml -o merged
        bow merge empty a --counts-only -o part
        {TINY_BATCHES} bow merge part b -c c.yaml -o twice
    """)
    for folder in ("three", "spilled", "dask"):
        assert here.contents(folder) == here.contents("one"), folder
    for folder in ("merged", "twice"):
        assert here.contents(folder, DATA_FILES) == here.contents("one", DATA_FILES), folder
    assert str(here.path).encode() not in here.contents("one")["manifest.json"]


def test_okt_on_dask(here, cluster):
    here.write_jsonl("in.jsonl", korean(300))
    run = "bow vectorize in.jsonl --tokenizer okt --no-cache"
    here.run(f"{run} -o local; {TINY_BATCHES} {run} --scheduler {cluster.scheduler_address} -o dask")
    assert here.contents("dask") == here.contents("local")


def test_a_dask_worker_is_killed_mid_run(here, cluster):
    here.write_jsonl("in.jsonl", english(3000))
    here.run("bow vectorize in.jsonl -o local")
    data = (here / "in.jsonl").read_bytes()
    with Client(cluster) as client:

        def tasks():
            return client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)

        before = tasks()
        run = here.start(
            f"{TINY_BATCHES} bow vectorize - --format jsonl --scheduler {cluster.scheduler_address} -o dask"
        )
        run.stdin.write(data[:200_000])
        run.stdin.flush()
        wait_until(lambda: tasks() > before + 10)
        os.kill(next(iter(client.run(os.getpid).values())), signal.SIGKILL)
        _, stderr = run.communicate(data[200_000:], timeout=120)
    assert run.returncode == 0, stderr
    assert here.contents("dask", DATA_FILES) == here.contents("local", DATA_FILES)


def test_an_error_on_a_dask_worker_has_its_true_line(here, cluster):
    here.write("in.jsonl", '{"text": "ant"}\n' * 900 + "{\n")
    here.fails(
        f"{TINY_BATCHES} bow vectorize in.jsonl --scheduler {cluster.scheduler_address} -o out",
        "in.jsonl:901:",
    )


def test_a_shard_is_unpruned_counts_in_first_seen_order(here):
    out = here.of_text("yak ant yak\nbee", "--counts-only --min-df 2 --weighting tfidf")
    assert (out.vocab, out.table) == (["yak", "ant", "bee"], [[2, 1, 0], [0, 0, 1]])


def test_merge_warns_of_shards_from_other_versions(here):
    run = "bow vectorize - --set tokenizer.stem=english --counts-only"
    here.run(f"echo ant | {run} -o out; echo bee | PYTHONPATH={another_stemmer(here)} {run} -o older")
    assert "older was made with PyStemmer 0.1" in here.run("bow merge out older -o merged").stderr


def test_merge_refuses_shards_that_differ(here):
    here.run("""
        echo the ant > in.txt
        bow vectorize in.txt --counts-only -o plain
        bow vectorize in.txt --counts-only --ngrams 1-2 -o pairs
        bow vectorize in.txt --counts-only --set stopwords.words=the -o stopped
        bow vectorize in.txt -o whole
    """)
    here.fails("bow merge plain pairs -o out", "pairs: ngrams.max is 2, but 1 in plain")
    here.fails("bow merge plain stopped -o out", "stopwords.words differs by the")
    here.fails("bow merge plain whole -o out", "--counts-only", status=2)
    here.fails("bow merge plain --set ngrams.max=2 -o out", "ngrams.max", status=2)


def test_a_shard_does_not_count_twice_in_silence(here):
    here.of_text("ant", "--counts-only")
    for again in ("out", "./out/", "link"):
        here.fails(f"ln -sfn out link; bow merge out {again} -o merged", "count twice", status=2)
    assert (
        "copy has the very ids and counts of out"
        in here.run("cp -r out copy; bow merge out copy -o m").stderr
    )
