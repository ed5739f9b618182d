"""Replaces NumPy's loops once the program has imported NumPy, and otherwise keeps out of its way.

startup.cpp puts this folder on the PYTHONPATH of any Python, even one that is too old for the loops.
"""

import os
import sys


class AfterNumpy:
    """A finder that lets the others find NumPy, and lends it a loader that has one more step.

    It stays on sys.meta_path, because to leave would make an import that is under way skip the next finder.
    """

    def __init__(self, package):
        self.package = package
        self.searching = False
        self.done = False

    def find_spec(self, name, path=None, target=None):
        if name != "numpy" or self.searching or self.done:
            return None
        from importlib.util import find_spec

        self.searching = True
        try:
            spec = find_spec(name)
        finally:
            self.searching = False
        if spec is not None and hasattr(spec.loader, "exec_module"):
            spec.loader = Loader(spec.loader, self)
        return spec

    def replace_loops(self):
        from contextlib import suppress

        self.done = True
        with suppress(Exception):  # the program runs as well with NumPy's own
            library = self.load("_library")
            self.load("_qr").take_over(library.library(), library.replace_loops())

    def load(self, name):
        from importlib.util import module_from_spec, spec_from_file_location

        spec = spec_from_file_location("tandem." + name, os.path.join(self.package, name + ".py"))
        module = module_from_spec(spec)
        spec.loader.exec_module(module)
        return module


class Loader:
    """Passes for the real one, since a program may look at NumPy's spec before it imports NumPy."""

    def __init__(self, loader, finder):
        self.loader = loader
        self.finder = finder

    @property  # type: ignore[misc]
    def __class__(self):
        return self.loader.__class__

    def __reduce_ex__(self, protocol):
        return self.loader.__reduce_ex__(protocol)

    def __getattr__(self, name):
        return getattr(self.loader, name)

    def exec_module(self, module):
        module.__loader__ = module.__spec__.loader = self.loader
        self.loader.exec_module(module)
        self.finder.replace_loops()


def step_aside():
    folder = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [entry for entry in sys.path if os.path.abspath(entry) != folder]
    if "TANDEM_OWN_PYTHONPATH" in os.environ:
        os.environ["PYTHONPATH"] = os.environ.pop("TANDEM_OWN_PYTHONPATH")
    else:
        os.environ.pop("PYTHONPATH", None)
    if sys.version_info[:2] >= (3, 10):  # noqa: UP036 (any Python may run this file)
        sys.meta_path.insert(0, AfterNumpy(os.path.dirname(folder)))
    # The program's own takes this one's place. If it has none, Python expects the ImportError.
    this = sys.modules.pop("sitecustomize")  # noqa: F841 (Python 2 empties a module that nothing holds)
    __import__("sitecustomize")


step_aside()
