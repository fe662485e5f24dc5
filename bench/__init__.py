"""heropoint against its peers, each ratio measured within one run. `make bench ONLY=dice` runs one part."""
