"""``check``, ``fix``, ``migrate`` and ``verify``. The user's code is never imported here.

``files`` reads and writes, ``analysis`` finds what is an env and all that touches it, each module
of ``rules`` finds and mends one idiom, ``plan`` decides which of their edits are made, and
``proof`` runs the program before and after.
"""
