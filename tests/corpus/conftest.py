import numpy as np
import pytest


@pytest.fixture(autouse=True)
def _replays_use_no_avx512(monkeypatch):
    """AVX-512 routines round their last bit differently: real gym misses the traces with them."""
    found = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    avx512 = [feature for feature in found if feature.startswith(("AVX512", "X86_V4"))]
    if avx512:
        monkeypatch.setenv("NPY_DISABLE_CPU_FEATURES", " ".join(avx512))
        monkeypatch.setenv("OPENBLAS_CORETYPE", "Haswell")
