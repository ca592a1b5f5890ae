"""Real kills, forks, full disks and second processes."""

import sys
import textwrap

import pytest
from filming import OldCounter, decode, numbers_in, run_episodes
from systems import needs_fork

import compat

limits_files = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no RLIMIT_FSIZE")
# On Windows, any signal that a process sends itself ends it at once.
KILL = "os.kill(os.getpid(), 9)"

MID_EPISODE = """
import os, signal, sys, compat
from filming import *
env = compat.Monitor(OldCounter(100), "out", always)
run_episodes(env, 2).reset()
for _ in range(60):
    env.step(0)
"""
LAST_VIDEO = list(range(202, 263))


def results_of(tmp_path):
    results = compat.load_results(tmp_path / "out")
    return results["episode_lengths"], [numbers_in(video) for video, _ in results["videos"]]


def test_a_kill_loses_no_episode_and_at_most_15_frames(python, tmp_path):
    done = python(MID_EPISODE + KILL, check=False)
    assert abs(done.returncode) == 9
    lengths, videos = results_of(tmp_path)
    assert (lengths, videos[:2]) == ([100, 100], [list(range(101)), list(range(101, 202))])
    assert videos[2] == LAST_VIDEO[: max(len(videos[2]), len(LAST_VIDEO) - 15)]


@pytest.mark.parametrize("extension", ["mp4", "mkv", "gif"])
def test_a_kill_while_the_encoder_is_behind(extension, python, tmp_path):
    script = f"""
        import os, compat, numpy as np
        video = compat.VideoWriter("a.{extension}")
        for frame in np.random.default_rng(0).integers(0, 256, (30, 120, 160, 3), np.uint8):
            video.write(frame)
        {KILL}
    """
    python(script, check=False)
    assert len(decode(tmp_path / f"a.{extension}")) >= 15


@pytest.mark.parametrize(
    "ending", ["raise RuntimeError", "signal.raise_signal(signal.SIGINT)", "pass", "del env"]
)
def test_other_endings_lose_nothing(ending, python, tmp_path):
    done = python(MID_EPISODE + ending, check=False)
    assert "gym-compat" not in done.stderr
    lengths, videos = results_of(tmp_path)
    assert (lengths, videos[2]) == ([100, 100], LAST_VIDEO)
    assert len(list(tmp_path.glob("out/*.manifest.json"))) == 1


@needs_fork
@pytest.mark.parametrize("child_does", ["pass", "env.close()", "del env"])
def test_a_fork_during_recording(child_does, python, tmp_path):
    fork = f"""
        if not os.fork():
            {child_does}
            sys.exit()
        assert os.wait()[1] == 0
        for _ in range(40):
            env.step(0)
    """
    python(MID_EPISODE + textwrap.dedent(fork))
    lengths, videos = results_of(tmp_path)
    assert (lengths, videos[2:]) == ([100] * 3, [list(range(202, 303))])


@needs_fork
def test_a_monitor_made_before_a_fork_and_used_in_the_worker(python, tmp_path):
    python("""
        import multiprocessing, compat
        from filming import *
        env = compat.Monitor(OldCounter(), "out", always)
        worker = multiprocessing.get_context("fork").Process(target=run_episodes, args=(env, 2))
        worker.start(), worker.join()
        assert worker.exitcode == 0
    """)
    assert results_of(tmp_path) == ([3, 3], [[0, 1, 2, 3], [4, 5, 6, 7]])


@limits_files
@pytest.mark.parametrize("extension", ["mp4", "mkv", "gif"])
@pytest.mark.parametrize("when", ["writing", "closing"])
def test_a_full_disk(extension, when, python, tmp_path):
    done = python(f"""
        import os, resource, time, compat
        from filming import numbered

        def limit(size):  # Writes past it fail as they do on a full disk.
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

        video = compat.VideoWriter("a.{extension}")
        for number in range(30):
            video.write(numbered(number))
        time.sleep(0.2)
        limit(os.path.getsize(video.path) + {2000 if when == "writing" else 0})
        try:
            for number in range(30, {4000 if when == "writing" else 30}):
                video.write(numbered(number))
            video.close()
        except OSError as error:
            print(isinstance(error, compat.CompatError), error)
        video.close()
    """)
    assert done.stdout.startswith("True")
    assert f"a.{extension}" in done.stdout
    assert "Free some space" in done.stdout
    found = numbers_in(tmp_path / f"a.{extension}")
    assert found == list(range(max(len(found), 15)))


@limits_files
def test_a_disk_too_full_for_the_compact_copy_keeps_the_whole_video(python, tmp_path):
    python("""
        import resource, compat
        from compat.recording.video.encoding import Encoder
        from filming import numbered

        def rewrite_on_a_full_disk(*arguments, rewrite=Encoder._without_fragments):
            resource.setrlimit(resource.RLIMIT_FSIZE, (500, resource.RLIM_INFINITY))
            rewrite(*arguments)

        Encoder._without_fragments = rewrite_on_a_full_disk
        with compat.VideoWriter("out/a.mp4") as video:
            for number in range(30):
                video.write(numbered(number))
    """)
    assert [numbers_in(path) for path in (tmp_path / "out").iterdir()] == [list(range(30))]


@limits_files
def test_a_full_disk_leaves_the_journal_readable(python, tmp_path):
    done = python("""
        import resource, compat
        from filming import *
        env = compat.Monitor(OldCounter(), "out", False)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, resource.RLIM_INFINITY))
        try:
            run_episodes(env, 100)
        except compat.CompatError:
            print(len(env.get_episode_lengths()))
    """)
    assert results_of(tmp_path)[0] == [3] * int(done.stdout)


def test_processes_that_share_a_folder_and_a_uid(python, tmp_path):
    python("""
        import multiprocessing, compat
        from filming import *

        def work(length, barrier):
            barrier.wait()
            env = compat.RecordVideo(OldCounter(length), "clips", always)
            env = compat.Monitor(env, "out", always, force=True, uid="same")
            barrier.wait()
            run_episodes(env, 5).close()

        if __name__ == "__main__":
            barrier = multiprocessing.Barrier(3)
            workers = [multiprocessing.Process(target=work, args=(n, barrier)) for n in (1, 2, 3)]
            [worker.start() for worker in workers], [worker.join() for worker in workers]
            assert not any(worker.exitcode for worker in workers)
    """)
    lengths, videos = results_of(tmp_path)
    assert sorted(lengths) == [1] * 5 + [2] * 5 + [3] * 5
    clips = [numbers_in(path) for path in tmp_path.glob("clips/*.mp4")]
    assert sorted(clips) == sorted(videos)
    assert len(videos) == len(list(tmp_path.glob("clips/*.meta.json"))) == 15


def test_force_spares_a_live_writer(python, tmp_path):
    with run_episodes(compat.Monitor(OldCounter(), tmp_path / "out")) as env:
        python("import compat, filming\ncompat.Monitor(filming.OldCounter(), 'out', force=True)")
        run_episodes(env)
    assert results_of(tmp_path) == ([3, 3], [[0, 1, 2, 3], [4, 5, 6, 7]])


def test_a_rerun_with_the_same_uid_takes_gyms_names_and_keeps_the_older_run(python, tmp_path):
    for length in (1, 2):
        python(f"""
            import compat
            from filming import *
            run_episodes(compat.Monitor(OldCounter({length}), "out", resume=True, uid="u")).close()
        """)
    lengths, videos = results_of(tmp_path)
    assert (lengths, sorted(videos)) == ([1, 2], [[0, 1], [0, 1, 2]])
    assert numbers_in(tmp_path / "out" / "openaigym.video.0.u.video000000.mp4") == [0, 1, 2]


def test_racing_for_one_name_leaves_no_empty_file(python, tmp_path):
    python("""
        import multiprocessing, os, time
        from compat.recording import files

        lock = files._lock
        files._lock = lambda descriptor: time.sleep(0.001) or lock(descriptor)  # Widens the race.

        def work(barrier):
            barrier.wait()
            for _ in range(15):
                for file in files.claim(os.path.abspath("out/clip"), [".a", ".b"]):
                    file.write(b"x"), file.commit(), file.close()

        if __name__ == "__main__":
            barrier = multiprocessing.Barrier(3)
            workers = [multiprocessing.Process(target=work, args=[barrier]) for _ in range(3)]
            [worker.start() for worker in workers], [worker.join() for worker in workers]
    """)
    assert [path.read_bytes() for path in (tmp_path / "out").iterdir()] == [b"x"] * 90
