"""Makes an editable install of the user's checkout import from specvise's workspace instead."""
import os
import sys

HERE = os.path.dirname(os.path.abspath(__file__))


def redirect():
    with open(os.path.join(HERE, "folders"), "rb") as folders:
        checkout, workspace = (os.path.realpath(os.fsdecode(f)) for f in folders.read().split(b"\0"))

    def within(folder, path):
        return (path + os.sep).startswith(folder + os.sep)

    # A virtual environment may lie in the checkout, and holds the packages of others.
    prefixes = [os.path.realpath(p) for p in (sys.prefix, sys.base_prefix)]
    stays = [workspace] + [p for p in prefixes if not within(p, checkout)]

    def twin(path):
        real = os.path.realpath(path)
        is_installed = "site-packages" in real.split(os.sep) or any(within(p, real) for p in stays)
        if os.path.isabs(path) and within(checkout, real) and not is_installed:
            return workspace + real[len(checkout):]
        return path

    class Finder:
        """Stands in for the import hook of an editable install."""

        def __init__(self, finder):
            self.finder = finder

        def __getattr__(self, name):
            return getattr(self.finder, name)

        def find_spec(self, name, path=None, target=None):
            spec = self.finder.find_spec(name, path, target)
            if spec is None or not spec.origin or twin(spec.origin) == spec.origin:
                return spec
            from importlib.util import spec_from_file_location

            origin = twin(spec.origin)
            return spec_from_file_location(name, origin) if os.path.exists(origin) else None

    sys.path[:] = [twin(p) for p in sys.path]
    for i, finder in enumerate(sys.meta_path):
        if hasattr(finder, "find_spec") and not finder.__module__.startswith(("_frozen", "_distutils", "_virtualenv")):
            sys.meta_path[i] = Finder(finder)


def run_the_hidden_one():
    sys.path[:] = [p for p in sys.path if os.path.abspath(p) != HERE]
    this = sys.modules.pop(__name__)
    try:
        __import__(__name__)
    except ImportError:
        sys.modules[__name__] = this


if sys.version_info[0] > 2:
    redirect()
run_the_hidden_one()
