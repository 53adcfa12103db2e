"""How a run is carried out: executors, spill files and the cache. None of it changes the output."""
