"""What is provably an env, and everything that touches it, across files.

Each layer rests on those before it: ``scopes`` indexes a file, ``symbols`` resolves dotted names,
``classes`` knows inheritance, ``calls`` knows who calls whom, ``flow`` follows values, and
``envs`` starts them off. A use that ``flow`` does not understand is an escape, never ignored.
"""
