"""Where the pickles of 0.1.0 look for what is now in ``restored``."""
