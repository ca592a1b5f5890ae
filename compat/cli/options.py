"""Options that several commands share."""

import argparse


def add_release_options(parser: argparse.ArgumentParser) -> None:
    """Add ``--gym`` and ``--pettingzoo``."""
    parser.add_argument(
        "--gym",
        metavar="V",
        help="the gym release that the code was written for, such as 0.17 "
        "(default: chosen from the project's requirements and code)",
    )
    parser.add_argument(
        "--pettingzoo",
        metavar="V",
        help="the PettingZoo release that the code was written for "
        "(default: chosen in the same way)",
    )
