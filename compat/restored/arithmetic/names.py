"""What the rewriter and the runtime agree on. A script with no arithmetic needs no runtime."""

REMOVED_METHODS = ("itemset", "newbyteorder", "ptp", "tostring")

# A site is a number for one operator in the source. Its remainder by 32 says which it is.
OPERATIONS: tuple[str, ...] = (
    *("eq", "ne", "lt", "le", "gt", "ge", "add", "sub", "mul", "truediv", "floordiv", "mod"),
    *("lshift", "rshift", "and_", "or_", "xor", "pow"),
)
OPERATIONS += tuple(f"i{name.rstrip('_')}" for name in OPERATIONS[6:])
