# `make bench` times the programs here beside gc, or those that match FILTER=regex.

.PHONY: bench
bench: compiler runtime
	scripts/bench.py $(GOSUB) --only '$(FILTER)' --chart docs/speed.svg
