"""From tokens to terms: stopwords, filters, stems, n-grams and hashing."""
