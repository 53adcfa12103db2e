"""The tokenizer that the settings name. Each is imported only when chosen."""

from bowcli.config import settings
from bowcli.running.options import RunOptions
from bowcli.tokenizers import regex
from bowcli.tokenizers.base import Tokenizer
from bowcli.tokenizers.normalizer import Normalizer


def choose_tokenizer(options: settings.Tokenizer, normalizer: Normalizer, run: RunOptions) -> Tokenizer:
    match options.type:
        case "whitespace":
            return regex.for_pattern(r"\S+", normalizer, run.jobs)
        case "char":
            from bowcli.tokenizers.char import Characters

            return Characters(options.within_words, normalizer)
        case "okt":
            from bowcli.tokenizers.okt.tokenizer import Okt

            return Okt(options, normalizer, run)
        case "mecab":
            from bowcli.tokenizers.mecab.tokenizer import MeCab

            return MeCab(options, normalizer)
        case "kiwi":
            from bowcli.tokenizers.kiwi import Kiwi

            return Kiwi(options, normalizer, run.jobs)
    if options.pattern:
        return regex.for_pattern(options.pattern, normalizer, run.jobs)
    return regex.WordRule(normalizer, run.jobs)
