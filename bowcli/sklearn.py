"""bow as a scikit-learn transformer."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from bowcli import api
from bowcli.config import flags
from bowcli.config.python_entries import from_value
from bowcli.config.resolve import Config, config_entries, resolve
from bowcli.config.settings import DECLARED, Settings
from bowcli.errors import import_extra

import_extra("sklearn", "sklearn")
from sklearn.base import BaseEstimator, TransformerMixin  # noqa: E402
from sklearn.utils.validation import check_is_fitted  # noqa: E402


class BowVectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[misc,call-arg]
    """Texts to a sparse matrix, for Pipeline and GridSearchCV.

    `config` is a path, a preset's name or a mapping. The other parameters override it as the flags of the
    same names do, and None leaves a setting alone. As in scikit-learn, a list of
    `stopwords` is the words themselves. `settings` reaches any key, as `--set` does:
    `{"tokenizer.stem": "english"}`.
    """

    def __init__(
        self,
        config: Config = None,
        *,
        tokenizer: str | None = None,
        stopwords: str | os.PathLike[str] | Iterable[str] | None = None,
        ngrams: str | tuple[int, int] | None = None,
        min_df: float | str | None = None,
        max_df: float | str | None = None,
        max_terms: int | None = None,
        weighting: str | None = None,
        settings: Mapping[str, Any] | None = None,
        n_jobs: int | None = None,
        cache: bool = True,
    ) -> None:
        self.config = config
        self.tokenizer = tokenizer
        self.stopwords = stopwords
        self.ngrams = ngrams
        self.min_df = min_df
        self.max_df = max_df
        self.max_terms = max_terms
        self.weighting = weighting
        self.settings = settings
        self.n_jobs = n_jobs
        self.cache = cache

    def fit(self, X: api.Texts, y: object = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: api.Texts, y: object = None) -> csr_matrix:
        matrix, self.transformer_, _ = api.fit(X, self._resolved(), self.n_jobs, self.cache)
        return matrix

    def transform(self, X: api.Texts) -> csr_matrix:
        check_is_fitted(self)
        return self.transformer_(X)

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        return np.array(list(self.vocabulary_), object)

    @property
    def vocabulary_(self) -> dict[str, int]:
        check_is_fitted(self)
        if (vocabulary := self.transformer_.model.vocabulary) is None:
            raise AttributeError("The columns are hashed, so they have no terms.")
        return vocabulary.columns

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _resolved(self) -> Settings:
        keys = {
            declared.flag[2:].replace("-", "_"): key for key, declared in DECLARED.items() if declared.flag
        }
        given = {name: value for name, value in self.get_params(deep=False).items() if value is not None}
        entries = [from_value(keys[name], value, name) for name, value in given.items() if name in keys]
        if (ngrams := self.ngrams) is not None:
            entries += flags.ngram_entries("-".join(map(str, np.atleast_1d(ngrams))), "ngrams")
        if isinstance(self.stopwords, Iterator):  # so that a second fit finds the words too
            self.stopwords = list(self.stopwords)
        if isinstance(self.stopwords, str | os.PathLike):
            entries += flags.stopword_entries([os.fspath(self.stopwords)], "stopwords")
        elif self.stopwords is not None:
            entries.append(from_value("stopwords.words", self.stopwords, "stopwords"))
        entries += [from_value(key, value, "settings") for key, value in (self.settings or {}).items()]
        return resolve(config_entries(self.config), entries).settings
