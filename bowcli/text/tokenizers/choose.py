"""The tokenizer that the settings name. Each is imported only when chosen."""

from bowcli.config import settings
from bowcli.running.options import RunOptions
from bowcli.text.normalizing import Normalizer
from bowcli.text.tokenizers import regex
from bowcli.text.tokenizers.base import Tokenizer


def choose_tokenizer(
    options: settings.TokenizerSettings, normalizer: Normalizer, run: RunOptions
) -> Tokenizer:
    match options.type:
        case "whitespace":
            return regex.for_pattern(r"\S+", normalizer, run.jobs)
        case "char":
            from bowcli.text.tokenizers.char import Characters

            return Characters(options.within_words, normalizer)
        case "okt":
            from bowcli.text.tokenizers.okt.tokenizer import Okt

            return Okt(options, normalizer, run)
        case "mecab":
            from bowcli.text.tokenizers.mecab.tokenizer import MeCab

            return MeCab(options, normalizer)
        case "kiwi":
            from bowcli.text.tokenizers.kiwi import Kiwi

            return Kiwi(options, normalizer, run.jobs)
    if options.pattern:
        return regex.for_pattern(options.pattern, normalizer, run.jobs)
    return regex.WordRule(normalizer, run.jobs)
