"""How step, reset, seed and render differ between releases, each translated once."""
