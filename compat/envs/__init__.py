"""gym's classic-control and toy-text envs. Importing this package loads none of them."""
