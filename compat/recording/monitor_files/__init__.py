"""A Monitor's folder: its journal, statistics and manifests, and reading them back."""
