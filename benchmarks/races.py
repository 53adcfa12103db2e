"""What is timed. A command is a line for bash, run in a scratch folder.

$ENGLISH and $KOREAN are the corpora, `peer` runs peers.py, and `need` makes one of inputs.py's files.
"""

import json
import shlex
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Race:
    name: str
    ours: str
    theirs: str | None = None
    target: str = ""
    setup: str = ""
    # Untimed, and leaves `ours` and `theirs` to be compared. None where they are not meant to be equal.
    check: str | None = ""
    slow: bool = False  # the peer takes minutes, and runs once


# The peers know nothing of soft hyphens and their like, so the runs that are compared leave those alone.
AS_TYPED = "--set normalize.typography=false"


def against_sklearn(name, target, path, flags="", peer="tfidf", setup="", slow=False, **options):
    def script(**more):
        return f"peer {peer} {path} theirs {shlex.quote(json.dumps(options | more))}"

    ours = f"bow vectorize {path} {'--weighting tfidf' * (peer == 'tfidf')} {flags} -o ours"
    return Race(
        name,
        ours,
        script(),
        target,
        setup,
        f"bow vectorize {path} -c sklearn -o ours" if slow else f"{ours} {AS_TYPED}; {script(exact=True)}",
        slow,
    )


def with_pattern(name, target, pattern):
    flags = f"--set {shlex.quote(f'tokenizer.pattern={pattern}')}"
    return against_sklearn(name, target, "$ENGLISH", flags, token_pattern=pattern)


def against_jsonl(name, path, flags=""):
    ours = f"bow vectorize {path} {flags} --weighting tfidf -o ours"
    return Race(name, ours, "bow vectorize $ENGLISH --weighting tfidf -o theirs", "0.67x", f"need {path}")


def against_plain(name, flags, setup="", target="0.67x"):
    return Race(name, f"{TFIDF} {flags}", TFIDF.replace("ours", "theirs"), target, setup, check=None)


def analyzer(name, target, tokenizer, setting="", before="", peer="peer"):
    """`setting` is lemmatize or fix_spelling. The set-up caches Okt's dictionary, from other text."""
    flags = f"--tokenizer {tokenizer} --weighting tfidf -o ours" + f" --set tokenizer.{setting}=true" * bool(
        setting
    )
    ours, theirs = (
        f"{before} bow vectorize $KOREAN {flags}",
        f"{peer} korean {tokenizer} $KOREAN theirs {setting}",
    )
    setup = f"echo 가 | bow vectorize - {flags}"
    return Race(name, ours, theirs, target, setup, f"{ours} {AS_TYPED}", slow=tokenizer == "okt")


TFIDF = "bow vectorize $ENGLISH --weighting tfidf -o ours"
FUNCTION_WORDS = ["the", "of", "and", "to", "in", "is", "or", "for", "as", "by", "that", "with"]

GROUPS = {
    "core": [
        against_sklearn("TF-IDF, English", "10x", "$ENGLISH"),
        against_sklearn("the same with 1-2-grams", "18x", "$ENGLISH", "--ngrams 1-2", ngram_range=(1, 2)),
        against_sklearn("the word rule, Korean", "6x", "$KOREAN"),
        against_sklearn(
            "character 1-3-grams, Korean",
            "12x",
            "$KOREAN",
            "--tokenizer char --ngrams 1-3",
            analyzer="char",
            ngram_range=(1, 3),
        ),
        against_sklearn("100 documents", "3x", "hundred.jsonl", setup="need hundred.jsonl"),
        Race(
            "transform",
            "bow transform fitted $ENGLISH -o ours",
            "peer transform fitted.pickle $ENGLISH theirs",
            "5x",
            "bow vectorize $ENGLISH -c sklearn -o fitted; peer fit $ENGLISH fitted.pickle",
        ),
        against_sklearn("the whitespace tokenizer", "5x", "$ENGLISH", "--tokenizer whitespace", split=True),
        against_sklearn(
            "hashing",
            "5x",
            "$ENGLISH",
            "--set vocabulary.hash_buckets=1048576 --set weighting.norm=l2",
            peer="hashing",
        ),
        with_pattern("the pattern [a-z]+", "4x", "[a-z]+"),
        with_pattern("scikit-learn's pattern", "4x", r"(?u)\b\w\w+\b"),
        with_pattern("a pattern that sees spaces", "1.5x", r"new york|\w+"),
        against_sklearn("English ten times over", "", "tenfold.jsonl", setup="need tenfold.jsonl", slow=True),
        Race("TF-IDF, against gensim", TFIDF, "peer gensim $ENGLISH theirs", check=None),
        Race("TF-IDF, against Polars", TFIDF, "peer polars $ENGLISH theirs", check=None),
    ],
    "formats": [
        against_jsonl("CSV", "corpus.csv"),
        against_jsonl("TSV", "corpus.tsv"),
        against_jsonl("Parquet", "corpus.parquet"),
        against_jsonl("gzip", "corpus.jsonl.gz"),
        against_jsonl("lines of text", "lines.txt", "--unit line"),
        replace(against_jsonl("a JSON array", "corpus.json"), target=""),
        Race(
            "20,000 small files, against scikit-learn",
            "bow vectorize files -c sklearn -o ours",
            "peer files files theirs",
            "4x",
            "need files",
        ),
    ],
    "shapes": [
        against_sklearn("a million tiny documents", "", "tiny.jsonl", setup="need tiny.jsonl"),
        against_sklearn("one 200 MB document", "", "huge.jsonl", setup="need huge.jsonl"),
        against_sklearn(
            "1-3-grams, min_df 5", "", "$ENGLISH", "--ngrams 1-3 --min-df 5", ngram_range=(1, 3), min_df=5
        ),
        against_sklearn(
            "stopwords",
            "",
            "$ENGLISH",
            f"--set 'stopwords.words={json.dumps(FUNCTION_WORDS)}'",
            stop_words=FUNCTION_WORDS,
        ),
        against_sklearn("curly quotes and accents", "", "curly.jsonl", setup="need curly.jsonl"),
    ],
    "terms": [
        against_plain("removing HTML, URLs and addresses", "--remove html --remove urls --remove emails"),
        Race(
            "removing HTML from every line",
            "bow vectorize pages.jsonl --remove html -o ours",
            "bow vectorize pages.jsonl -o theirs",
            setup="need pages.jsonl",
            check=None,
        ),
        against_plain(
            "10,000 user words",
            "--user-words words.txt",
            "bow phrases $ENGLISH --threshold 0 --min-count 20 --top 10000 -o words.txt",
        ),
        Race(
            "phrases of 2 and 3 words, against gensim's of 2",
            "bow phrases $ENGLISH --json > ours",
            "peer phrases $ENGLISH > theirs",
            "10x",
            check="bow phrases $ENGLISH -c sklearn --max-length 2 --json > ours",
            slow=True,
        ),
    ],
    "tables": [
        Race(
            "two kept fields",
            "bow vectorize dated.jsonl --keep-field date --keep-field desk -o ours",
            "bow vectorize dated.jsonl -o theirs",
            "0.91x",
            "need dated.jsonl",
        ),
        Race(
            "a workbook of 100,000 rows, against pandas and scikit-learn",
            "bow vectorize corpus.xlsx -c sklearn -o ours",
            "peer workbook corpus.xlsx theirs",
            "5x",
            "need corpus.xlsx",
        ),
        Race(
            "every term by month, Korean, against show",
            "bow terms months --by date:month",
            "bow show months",
            "under 1 s more",
            "rm -f dated.jsonl; need dated.jsonl $KOREAN; bow vectorize dated.jsonl --keep-field "
            "date -o months",
            check=None,
        ),
        Race(
            "dedupe, Korean, against datasketch",
            "bow dedupe $KOREAN --json",
            "peer minhash $KOREAN",
            "5x",
            check=None,
            slow=True,
        ),
        Race(
            "dedupe, 20,000 mails of one template, against 5,000",
            "bow dedupe mails-20000.jsonl --json",
            "bow dedupe mails-5000.jsonl --json",
            "0.2x",
            "need mails-5000.jsonl; need mails-20000.jsonl",
            check=None,
        ),
    ],
    "korean": [
        analyzer("Okt", "40x", "okt"),
        analyzer("Okt, empty cache", "20x", "okt", before="rm -rf $BOW_CACHE_DIR;"),
        analyzer("Okt with lemmatize", "40x", "okt", "lemmatize"),
        analyzer("Okt with fix_spelling", "20x", "okt", "fix_spelling"),
        # python-mecab-ko has another edition of the dictionary, so the check is against mecab-ko itself.
        replace(
            analyzer("MeCab", "4x", "mecab", peer="mecab_peer"),
            check=f"bow vectorize $KOREAN -c mecab -c tfidf {AS_TYPED} -o ours; "
            "peer korean mecab-ko $KOREAN theirs",
        ),
        analyzer("Kiwi", "1x", "kiwi"),
        Race(
            "whole nouns with Kiwi, against Kiwi's own",
            "bow vectorize $KOREAN -c news --tokenizer kiwi -o ours",
            "peer kiwi_nouns $KOREAN theirs",
            "2.5x",
            check=None,
        ),
        Race(
            "whole nouns with Okt, against bow without them",
            "bow vectorize $KOREAN -c news -o ours",
            "bow vectorize $KOREAN -c news --set tokenizer.whole_nouns=false -o theirs",
            "0.83x",
            "echo 학교 | bow vectorize - -c news -o ours",
            check=None,
        ),
        Race("whole nouns with MeCab", "bow vectorize $KOREAN -c news --tokenizer mecab -o ours"),
        Race("the sentiment preset", "bow vectorize $KOREAN -c sentiment -o ours"),
    ],
    "uses": [
        Race(
            "search, 1,000 queries, against bm25s",
            "bow search index --queries queries.jsonl --json > ours",
            "peer bm25s_search bm25s queries.jsonl > theirs",
            "3x",
            "need queries.jsonl; bow vectorize $ENGLISH -c sklearn --weighting bm25 -o index; "
            "peer bm25s_index $ENGLISH bm25s",
        ),
        Race(
            "search, 1,000 long queries",
            "bow search index --queries long-queries.jsonl --json > ours",
            "peer bm25s_search bm25s long-queries.jsonl > theirs",
            "3x",
            "need long-queries.jsonl; [ -e index ] || "
            "{ bow vectorize $ENGLISH -c sklearn --weighting bm25 -o index; "
            "peer bm25s_index $ENGLISH bm25s; }",
        ),
        Race(
            "vectorize and classify",
            "bow vectorize train.jsonl -c sklearn --weighting count -o nb; "
            "bow classify nb test.jsonl --json > ours",
            "peer classify train.jsonl test.jsonl > theirs",
            "3x",
            "need train.jsonl; need test.jsonl",
        ),
        Race(
            "similar --threshold 0.9 --groups, Korean",
            "bow similar reviews --threshold 0.9 --groups --json > ours",
            target="1 GB",
            setup="bow vectorize $KOREAN --weighting tfidf -o reviews",
        ),
        Race("cooccur, English", "bow cooccur $ENGLISH -o ours", target="2 GB"),
    ],
}
