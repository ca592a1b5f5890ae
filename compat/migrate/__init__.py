"""``check`` and ``fix``. The user's code is parsed, and never imported.

``files`` reads and writes, ``analysis`` finds what is an env and all that touches it, each module
of ``rules`` finds and mends one idiom, and ``plan`` decides which of their edits are made.
"""
