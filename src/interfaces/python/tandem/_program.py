"""The `tandem` command of a wheel, which becomes the real program."""

import os
import signal
import sys


def main() -> None:
    # The program that `tandem run` starts must inherit neither the signals that Python ignores nor the locale it sets.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    with open("/proc/self/environ", "rb") as file:
        entries = [entry.partition(b"=") for entry in file.read().split(b"\0")]
    program = os.path.join(os.path.dirname(os.path.realpath(__file__)), "bin", "tandem")
    os.execve(program, ["tandem", *sys.argv[1:]], {name: value for name, _, value in entries if name})
