"""Run a command on a project before and after a migration, and compare the runs.

In the command's own processes, ``tracer`` writes down what ``records`` describes. ``randomness``
makes the run repeatable, and ``isolation`` keeps it in its copy. In our process, ``copies`` and
``runs`` start it, ``episodes`` and ``printed`` compare, and ``prover`` decides what to run.
"""
