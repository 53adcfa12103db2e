"""The scripts that people would keep in place of bow. Each imports only what it uses.

peers.py NAME ARGUMENT... runs the function NAME.
"""

import json
import os
import re
import sys


def field(path, name="text"):
    with open(path, encoding="utf-8") as file:
        for line in file:
            yield json.loads(line)[name]


def save(folder, matrix, terms=None):
    import scipy.sparse

    os.makedirs(folder, exist_ok=True)
    scipy.sparse.save_npz(f"{folder}/matrix.npz", matrix, compressed=False)
    if terms is not None:
        with open(f"{folder}/vocab.txt", "w", encoding="utf-8") as file:
            file.write("\n".join(terms) + "\n")


def options_from(text):
    """Keyword arguments for scikit-learn. With "exact", it also follows bow where bow differs on purpose."""
    options = json.loads(text)
    if "ngram_range" in options:
        options["ngram_range"] = tuple(options["ngram_range"])
    if options.pop("exact", False):
        import unicodedata

        options["preprocessor"] = lambda text: re.sub(r"\s", " ", unicodedata.normalize("NFC", text).lower())
        if not {"token_pattern", "analyzer", "split"} & set(options):
            characters = [(chr(code), unicodedata.name(chr(code), "")) for code in range(0x1100, 0x32000)]
            scripts = ("HANGUL", "CJK", "HIRAGANA", "KATAKANA", "HALFWIDTH", "IDEOGRAPHIC")
            whole = {each for each, name in characters if name.startswith(scripts)}
            marks = "".join(each for each in map(chr, range(0xE01F0)) if unicodedata.category(each)[0] == "M")
            find = re.compile(rf"\w[\w{marks}]*").findall
            options["tokenizer"] = lambda text: [
                word for word in find(text) if len(word) > 1 or word in whole
            ]
            options["token_pattern"] = None
    if options.pop("split", False):
        options |= {"tokenizer": str.split, "token_pattern": None}
    return options


def tfidf(path, out, options):
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(**options_from(options))
    save(out, vectorizer.fit_transform(field(path)), vectorizer.get_feature_names_out())


def files(folder, out):
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer = TfidfVectorizer(input="filename")
    paths = sorted(entry.path for entry in os.scandir(folder))
    save(out, vectorizer.fit_transform(paths), vectorizer.get_feature_names_out())


def hashing(path, out, options):
    from sklearn.feature_extraction.text import HashingVectorizer

    save(out, HashingVectorizer(alternate_sign=False, **options_from(options)).transform(field(path)))


def fit(path, model):
    import pickle

    from sklearn.feature_extraction.text import TfidfVectorizer

    with open(model, "wb") as file:
        pickle.dump(TfidfVectorizer().fit(field(path)), file)


def transform(model, path, out):
    import pickle

    with open(model, "rb") as file:
        save(out, pickle.load(file).transform(field(path)))


def gensim(path, out):
    from gensim import corpora, matutils, models

    find = re.compile(r"\w\w+").findall
    dictionary = corpora.Dictionary()
    bags = [dictionary.doc2bow(find(text.lower()), allow_update=True) for text in field(path)]
    weights = models.TfidfModel(dictionary=dictionary)[bags]
    matrix = matutils.corpus2csc(weights, len(dictionary), num_docs=len(bags)).T
    save(out, matrix, [dictionary[column] for column in range(len(dictionary))])


def phrases(path):
    from gensim.models.phrases import Phrases

    find, clauses = re.compile(r"\w\w+").findall, re.compile(r"[.,;:!?…]\s").split
    model = Phrases(
        (find(clause) for text in field(path) for clause in clauses(text.lower())),
        min_count=5,
        threshold=0.5 - 1e-12,
        scoring="npmi",
        delimiter=" ",
    )
    for phrase, score in sorted(model.export_phrases().items(), key=lambda found: -found[1]):
        print(json.dumps({"score": score, "phrase": phrase}))


def workbook(path, out):
    import pandas
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectorizer, texts = TfidfVectorizer(), pandas.read_excel(path, keep_default_na=False)["text"].astype(str)
    save(out, vectorizer.fit_transform(texts), vectorizer.get_feature_names_out())


def minhash(path):
    from datasketch import MinHash, MinHashLSH

    find, index = re.compile(r"\w+").findall, MinHashLSH(threshold=0.9, num_perm=128)
    words = ({word.encode() for word in find(text.lower())} for text in field(path))
    for row, sketch in enumerate(MinHash.generator(words, num_perm=128)):
        if earlier := index.query(sketch):
            print(json.dumps({"row": row, "other_row": min(earlier)}))
        else:
            index.insert(row, sketch)


def polars(path, out):
    import numpy as np
    import polars as pl
    import scipy.sparse

    texts = pl.read_ndjson(path, schema={"text": pl.String}).with_row_index("row")
    terms = pl.col("text").str.to_lowercase().str.extract_all(r"\w\w+").alias("term")
    counts = (
        texts.lazy().select("row", terms).explode("term").drop_nulls().group_by("row", "term").len().collect()
    )
    columns = counts.group_by("term").len("df").sort("term").with_row_index("column")
    cells = counts.join(columns, on="term")
    weights = cells["len"].to_numpy() * (np.log((1 + len(texts)) / (1 + cells["df"].to_numpy())) + 1)
    rows = cells["row"].to_numpy()
    weights /= np.sqrt(np.bincount(rows, weights**2))[rows]
    matrix = scipy.sparse.csr_matrix(
        (weights, (rows, cells["column"].to_numpy())), (len(texts), len(columns))
    )
    save(out, matrix, columns["term"].to_list())


def korean(analyzer, path, out, setting=""):
    import unicodedata

    from sklearn.feature_extraction.text import TfidfVectorizer

    blank = re.compile("[\\s\x00-\x1f\x7f-\x9f\u200b\ufeff]")
    texts = [blank.sub(" ", unicodedata.normalize("NFC", text).lower()) for text in field(path)]
    if analyzer == "okt":
        from konlpy.tag import Okt

        okt, options = Okt(), {"stem": setting == "lemmatize", "norm": setting == "fix_spelling"}
        documents = (okt.morphs(text, **options) for text in texts)
    elif analyzer == "mecab":
        from mecab import MeCab

        documents = map(MeCab().morphs, texts)
    elif analyzer == "mecab-ko":
        from mecab_ko import Tagger

        documents = map(str.split, map(Tagger("-Owakati").parse, texts))
    else:
        from kiwipiepy import Kiwi

        results = Kiwi(num_workers=2).tokenize(texts, compatible_jamo=True)
        documents = ([token.form for token in tokens] for tokens in results)
    is_word = re.compile(r"[^\W_]").search
    vectorizer = TfidfVectorizer(analyzer=lambda tokens: filter(is_word, tokens))
    save(out, vectorizer.fit_transform(documents), vectorizer.get_feature_names_out())


def kiwi_nouns(path, out):
    from kiwipiepy import Kiwi
    from sklearn.feature_extraction.text import CountVectorizer

    def nouns(tokens):
        return [token.form for token in tokens if token.tag in ("NNG", "NNP", "SL") and token.len > 1]

    vectorizer, texts = CountVectorizer(analyzer=nouns), [text.lower() for text in field(path)]
    save(
        out, vectorizer.fit_transform(Kiwi(num_workers=2).tokenize(texts)), vectorizer.get_feature_names_out()
    )


def classify(train, test):
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.naive_bayes import MultinomialNB

    def read(path):
        with open(path, encoding="utf-8") as file:
            return zip(*((each["text"], each["label"]) for each in map(json.loads, file)), strict=True)

    (texts, labels), (new_texts, _) = read(train), read(test)
    vectorizer = CountVectorizer()
    model = MultinomialNB().fit(vectorizer.fit_transform(texts), labels)
    for label in model.predict(vectorizer.transform(new_texts)):
        print(json.dumps({"label": label}))


def bm25s_index(path, index):
    import bm25s

    retriever = bm25s.BM25()
    retriever.index(
        bm25s.tokenize(list(field(path)), stopwords=None, show_progress=False), show_progress=False
    )
    retriever.save(index)


def bm25s_search(index, queries):
    import bm25s

    tokens = bm25s.tokenize(list(field(queries)), stopwords=None, show_progress=False, return_ids=False)
    _, scores = bm25s.BM25.load(index).retrieve(tokens, k=10, n_threads=2, show_progress=False)
    for score in scores[scores > 0].tolist():
        print(json.dumps({"score": score}))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
