"""Builds the C library into the Python package. pyproject.toml has the rest."""

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py


class BuildWithLibrary(build_py):
    def run(self):
        if not shutil.which("go"):
            raise SystemExit("Building Morris needs Go and a C compiler: install them, or install a wheel.")
        super().run()
        library = Path("python" if self.editable_mode else self.build_lib, "morris", "libmorris.so")
        subprocess.run(
            ["go", "build", "-trimpath", "-ldflags=-s -w", "-buildmode=c-shared", "-o", library, "./lib"],
            env=os.environ | {"CGO_ENABLED": "1"},
            check=True,
        )
        library.with_suffix(".h").unlink()  # cgo's own, which declares only what lib/entry.c calls


setup(
    version=re.search(r'const version = "(.*)"', Path("cmd/morris/version.go").read_text())[1],
    cmdclass={"build_py": BuildWithLibrary},
    # The library is loaded by ctypes, so a wheel suits one platform and every Python.
    options={"bdist_wheel": {"plat_name": sysconfig.get_platform()}},
)
