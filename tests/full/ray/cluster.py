"""``cluster.py JOB...``: start a local Ray, and run a job on it. It refuses a real network.

As on a real cluster, the workers start before the job and inherit nothing from it.
"""

import fcntl
import os
import socket
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

SET_FLAGS, UP = 0x8914, 1  # Linux's SIOCSIFFLAGS and IFF_UP.

if [name for _, name in socket.if_nameindex()] != ["lo"]:
    sys.exit("This network namespace has more than loopback, so Ray was not started.")
with socket.socket() as handle:
    fcntl.ioctl(handle, SET_FLAGS, struct.pack("16sH22x", b"lo", UP))

with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:  # Short, for Ray's sockets.
    # Without this file Ray asks the clouds where it is, even with its statistics off.
    Path(home, "ray_bootstrap_config.yaml").write_text("provider: {type: local}")
    os.environ.update(
        HOME=home,
        RAY_TMPDIR=home,
        RAY_USAGE_STATS_ENABLED="0",
        RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER="0",  # Keeps to the loopback address.
    )
    import ray

    with ray.init(
        "local", num_cpus=2, include_dashboard=False, object_store_memory=100_000_000
    ) as cluster:
        address = cluster.address_info["gcs_address"]
        status = subprocess.call(sys.argv[1:], env={**os.environ, "RAY_ADDRESS": address})
sys.exit(status)
