# Drop a file into shards/ and run `make -j2`: only that file is read.

SHARDS := $(patsubst shards/%.jsonl,build/shards/%,$(sort $(wildcard shards/*.jsonl)))

all: build/no-leak.ok build/held-out/matrix.npz build/accuracy.ok

build/shards/%/matrix.npz: shards/%.jsonl
	bow vectorize $< -c bow.yaml --counts-only -o $(@D) --depfile $(@D).d

# The folder is a prerequisite, so that deleting a shard merges again.
build/model/matrix.npz: $(SHARDS:=/matrix.npz) shards
	bow merge $(SHARDS) -c bow.yaml -o $(@D) --depfile $(@D).d

build/held-out/matrix.npz: build/model/matrix.npz
	bow transform build/model held-out.jsonl -c bow.yaml -o $(@D) --depfile $(@D).d

# An accuracy means little if the held-out texts are in the training set.
build/no-leak.ok: $(wildcard shards/*.jsonl) shards held-out.jsonl bow.yaml
	bow dedupe held-out.jsonl --against shards -c bow.yaml --max-share 0 -o build/leaks.csv
	touch $@

build/accuracy.ok: build/model/matrix.npz held-out.jsonl
	bow classify build/model held-out.jsonl -c bow.yaml --min-accuracy 0.8 --json > build/predictions.jsonl
	touch $@

clean:
	rm -rf build

.PHONY: all clean

-include $(wildcard build/*.d) $(SHARDS:=.d)
