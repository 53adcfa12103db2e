"""The script that hosts the JVM. It reads its options, then lists of words, as JSON lines, and answers each.

It imports nothing of bow's, so that it starts quickly.
"""

import json
import os
import queue
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from typing import Any

import jpype

_WORDS_A_CALL = 100
# Words hold no control character, and Okt hands one back as a token, so it can mark where each word ends.
_END_OF_WORD = "\x01"


def jvm_options(threads: int) -> list[str]:
    options = [
        "-XX:+IgnoreUnrecognizedVMOptions",
        "-XX:-UsePerfData",  # leaves no file behind when killed
        "-Dfile.encoding=UTF8",
        "-Xss16m",
        # Okt makes much short-lived garbage, through deep chains of small Scala closures.
        f"-Xmn{100 * max(2, threads)}m",
        f"-Xmx{800 + 100 * max(2, threads)}m",
        "-XX:+UseTransparentHugePages",
        "-XX:MaxInlineLevel=20",
        "-XX:TypeProfileWidth=4",
    ]
    # Naming a second collector would stop the JVM.
    chosen = " ".join(os.environ.get(name, "") for name in ("JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"))
    return options if "GC" in chosen else [*options, "-XX:+UseParallelGC"]


class Okt:
    """The class that konlpy's Okt wraps, called with many words at once."""

    def __init__(self, norm: bool, stem: bool, nouns: list[str], threads: int) -> None:
        konlpy = find_spec("konlpy")
        assert konlpy and konlpy.origin, "konlpy is not installed"
        jars = os.path.join(os.path.dirname(konlpy.origin), "java")
        jpype.startJVM(*jvm_options(threads), classpath=[f"{jars}/bin", f"{jars}/*"], convertStrings=True)
        if nouns:
            processor = jpype.JClass("org.openkoreantext.processor.OpenKoreanTextProcessorJava")
            processor.addNounsToDictionary(jpype.JClass("java.util.ArrayList")(nouns))
        self._interface = jpype.JClass("kr.lucypark.okt.OktInterface")()
        self._join = jpype.JClass("java.lang.String").join
        self._flags = [jpype.JClass("java.lang.Boolean")(flag) for flag in (norm, stem)]
        self._pool = ThreadPoolExecutor(threads)

    def analyze(self, words: list[str]) -> list[str]:
        groups = [words[start : start + _WORDS_A_CALL] for start in range(0, len(words), _WORDS_A_CALL)]
        return [analysis for analyses in self._pool.map(self._analyze_group, groups) for analysis in analyses]

    def _analyze_group(self, words: list[str]) -> list[str]:
        morphemes = self._join("\t", self._interface.tokenize(f" {_END_OF_WORD} ".join(words), *self._flags))
        analyses: list[str] = f"{morphemes}\t".split(f"{_END_OF_WORD}/Foreign\t")
        assert len(analyses) == len(words), "Okt lost the end of a word"
        return analyses


def read_requests(requests: queue.SimpleQueue[Any]) -> None:
    for line in sys.stdin.buffer:
        if line.endswith(b"\n"):
            requests.put(json.loads(line))
    os._exit(0)  # bow has gone, however it went


def main() -> None:
    # The replies get the real standard output, and whatever Java prints goes to standard error.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=read_requests, args=(requests,), daemon=True).start()
    try:
        okt = Okt(**requests.get())
        reply: list[str] = []
        while True:
            replies.write(json.dumps(reply, ensure_ascii=False).encode(errors="replace") + b"\n")
            replies.flush()
            reply = okt.analyze(requests.get())
    except Exception as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(1)


if __name__ == "__main__":
    main()
