import distutils_cases
import pytest

from compat.restored import old_distutils


def test_nothing_is_imported_just_to_be_patched(python):
    python("""
        import sys, compat
        compat.install()
        assert not {"numpy", "pandas", "gymnasium", "pkg_resources", "distutils"} & set(sys.modules)
    """)


@pytest.mark.parametrize("imported_first", [True, False])
def test_the_names_work_and_can_be_left_off(imported_first, python):
    python(f"""
        import collections, compat
        if {imported_first}:
            import numpy, pandas
        compat.install()
        import numpy as np, pandas as pd
        from collections import Mapping
        assert (np.float, np.int, np.object) == (float, int, object)
        assert (np.bool8, np.float_) == (np.bool_, np.float64)
        assert (np.Inf, np.NINF) == (np.inf, -np.inf)
        assert (np.product([2, 3]), np.asscalar(np.ones(1))) == (6, 1)
        assert np.in1d([[1, 2]], [2]).tolist() == [False, True] and np.asfarray([1]).dtype == float
        assert not hasattr(np, "nothing") and type(np.__loader__).__name__ == "SourceFileLoader"

        table = pd.DataFrame({{"a": [1]}}).append({{"a": 2, "b": "x"}}, ignore_index=True)
        table = table.append([{{"a": 3}}], ignore_index=True).append(table.iloc[0]).append([table])
        assert (table.a.tolist(), list(table.index)) == ([1, 2, 3, 1, 1, 2], [0, 1, 2, 0, 0, 1])
        assert pd.Series([1]).append(pd.Series([2])).tolist() == [1, 2]

        import pkg_resources
        assert open(pkg_resources.resource_filename("json", "tool.py")).read()
        assert pkg_resources.get_distribution("numpy").version == np.__version__
        assert list(pkg_resources.iter_entry_points("console_scripts", "gym-compat"))
        try:
            pkg_resources.working_set
        except ImportError:
            pass

        compat.install(without=["GYM501", "gym505"])
        assert not hasattr(table, "append") and (np.__version__ < "1.24" or not hasattr(np, "int"))
        assert collections.Iterable
    """)


def test_a_code_that_names_nothing(python):
    done = python("import compat; compat.install(without=['GYM101'])", check=False)
    assert "GYM101 cannot be left off. Choose from GYM501, " in done.stderr


def test_distutils_as_recorded_on_the_real_one():
    assert distutils_cases.outcomes(old_distutils, old_distutils) == distutils_cases.RECORDED
