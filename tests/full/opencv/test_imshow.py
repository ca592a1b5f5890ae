"""OpenCV's windows beside a Monitor. They need opencv-python, not headless, and a display."""

from pathlib import Path

CASE = Path(__file__).parents[2] / "recording" / "cases" / "monitor_then_imshow.py"


def test_a_window_after_a_monitor_has_started(command):
    command("run", "--gym", "0.21", CASE)


def test_a_window_before_and_after(command, tmp_path):
    before = 'import cv2, numpy; cv2.imshow("first", numpy.zeros((9, 9))); cv2.waitKey(1)\n'
    (tmp_path / "script.py").write_text(before + CASE.read_text())
    command("run", "--gym", "0.21", "script.py")
