# Copy to .github/workflows/. Set the repository variable BOW_SOURCE to where you keep bow,
# as pip takes it: a git+https URL or a wheel's.
name: vectorize
on: [push]

jobs:
  vectorize:
    runs-on: ubuntu-latest
    env:
      BOW_CACHE_DIR: .bow-cache
      BOW_SOURCE: ${{ vars.BOW_SOURCE }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: "17"
      # Okt's dictionary, which holds nothing of your text. It saves a second or two.
      - uses: actions/cache@v4
        with:
          path: .bow-cache
          key: okt-dictionary-${{ vars.BOW_SOURCE }}
      - run: pip install "$BOW_SOURCE"
      - run: bow vectorize data/train.jsonl -c okt -o model
      - run: bow classify model data/test.jsonl --min-accuracy 0.8 > predictions.txt
