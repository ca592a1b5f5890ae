"""Which files to read, and how to write them back with nothing else changed."""
