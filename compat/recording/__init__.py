"""Videos, episode statistics and evaluation. Each module loads on first use of its public name."""
