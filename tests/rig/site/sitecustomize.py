"""Replaces constants in Kai's modules, inside the Home Assistant that imports them.

Python runs this at start-up when its folder is on PYTHONPATH. It lets the rig change an
address that is not an option, with no hook for it in Kai.
"""

from importlib.machinery import PathFinder, SourceFileLoader
import json
import os
import sys

_CONSTANTS = json.loads(os.environ["KAI_RIG_CONSTANTS"])


class _Loader(SourceFileLoader):
    def exec_module(self, module):
        super().exec_module(module)
        for name, value in _CONSTANTS[self.name].items():
            if not hasattr(module, name):
                raise ImportError(f"{self.name} has no {name} to replace")
            setattr(module, name, value)


class _Finder:
    @staticmethod
    def find_spec(name, path, target=None):
        if name not in _CONSTANTS:
            return None
        spec = PathFinder.find_spec(name, path, target)
        spec.loader = _Loader(name, spec.origin)
        return spec


sys.meta_path.insert(0, _Finder)
