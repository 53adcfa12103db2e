"""How a run is carried out: executors, spill files and the word cache. None of it changes the output."""
