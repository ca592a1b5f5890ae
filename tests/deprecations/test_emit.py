import inspect
import warnings

import gymnasium
import pytest
from legacy import NewEnv, OldEnv, OldWrapper, play

import compat


def this_line():
    return inspect.currentframe().f_back.f_lineno


def test_an_old_caller_is_warned_at_its_own_line(warned):
    env = compat.downgrade(NewEnv())
    lines = {
        "GYM103": (env.seed(1), this_line()),
        "GYM102": (env.reset(), this_line()),
        "GYM101": (env.step(0), this_line()),
        "GYM104": (env.render("ansi"), this_line()),
        "GYM105": (env.metadata["render.modes"], this_line()),
        "GYM107": (env.reset(return_info=True), this_line()),
    }
    found = [(w.message.code, w.filename, w.lineno, w.category) for w in warned.all]
    category = compat.GymDeprecationWarning
    assert found == [(code, __file__, line, category) for code, (_, line) in lines.items()]


def test_an_old_env_is_warned_at_its_methods(warned):
    play(compat.upgrade(OldWrapper(OldEnv()), render_mode="ansi"), 1, [0] * 9)
    methods = {"GYM101": "step", "GYM102": "reset", "GYM103": "seed", "GYM104": "render"}
    assert sorted(warned.codes) == [*methods, "GYM105"]
    for code, name in methods.items():
        definition = getattr(OldEnv, name).__code__
        warning = warned.only(code)
        assert (warning.filename, warning.lineno) == (
            definition.co_filename,
            definition.co_firstlineno,
        )


def test_an_old_wrapper_over_a_modern_env_is_the_one_blamed(warned):
    class FourValues(OldWrapper):
        def step(self, action):
            observation, reward, terminated, truncated, info = self.env.step(action)
            return observation, reward, terminated or truncated, info

    compat.upgrade(FourValues(NewEnv())).step(0)
    assert warned.only("GYM101").lineno == FourValues.step.__code__.co_firstlineno


def test_gymnasiums_frames_are_skipped(warned):
    env = gymnasium.wrappers.TimeLimit(compat.upgrade(OldEnv()), 5)
    _, line = env.reset(options={"a": 1}), this_line()
    assert (warned.only("GYM902").filename, warned.only("GYM902").lineno) == (__file__, line)


def test_once_for_each_place_whatever_happens_to_the_filters(warned):
    for _ in range(3):
        with warnings.catch_warnings():
            env = compat.downgrade(NewEnv())
            env.reset(), env.reset()
            env.reset()
    assert warned.codes == ["GYM102"] * 2


def test_step_warns_once_for_each_object(warned):
    env = compat.downgrade(NewEnv())
    env.step(0)
    env.step(0)
    compat.downgrade(NewEnv()).step(0)
    assert warned.codes == ["GYM101"] * 2


def test_our_own_calls_never_warn(warned):
    env = compat.upgrade(compat.downgrade(NewEnv()), render_mode="ansi")
    play(env, 1, [0] * 9), env.render()
    assert warned.codes == []


@pytest.mark.parametrize("make", ["upgrade(OldEnv())", "downgrade(NewEnv())"])
@pytest.mark.parametrize(("code", "call"), [("GYM101", "step(0)"), ("GYM102", "reset()")])
def test_an_error_filter_raises_every_time(make, code, call, python):
    script = f"""
        import compat
        from legacy import NewEnv, OldEnv
        env = compat.{make}
        for _ in range(3):
            try:
                env.{call}
            except compat.GymDeprecationWarning as warning:
                print(warning.code)
    """
    assert python(script, "-W", f"error:{code}").stdout.split() == [code] * 3


def test_a_plain_script_shows_the_warning(python):
    done = python("import compat, legacy\ncompat.downgrade(legacy.NewEnv()).reset()")
    assert "script.py:2: GymDeprecationWarning: GYM102 reset() gives" in done.stderr
    assert "(removed in gym 0.26). Use `obs, info`." in done.stderr
