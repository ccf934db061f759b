"""Builds the C library and the program into the Python package. pyproject.toml has the rest."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # before setuptools 70.1
    from wheel.bdist_wheel import bdist_wheel

BUILD = "build", "-trimpath", "-ldflags=-s -w"


def go(*words, cgo=False):
    subprocess.run(["go", *words], env=os.environ | {"CGO_ENABLED": str(int(cgo))}, check=True)


class BuildWithGo(build_py):
    def run(self):
        # A Go that is too old for go.mod, and cannot fetch a newer one, fails to list the module.
        if not shutil.which("go") or subprocess.run(["go", "list", "-m"], capture_output=True).returncode:
            needed = re.search(r"^go (\d+\.\d+)", Path("go.mod").read_text(), re.MULTILINE)[1]
            raise SystemExit(f"Building Morris needs Go {needed} or later and a C compiler. A wheel needs neither.")
        super().run()
        package = Path("python" if self.editable_mode else self.build_lib, "morris")
        go(*BUILD, "-buildmode=c-shared", "-o", package / "libmorris.so", "./lib", cgo=True)
        (package / "libmorris.h").unlink()  # cgo's own, which declares only what lib/entry.c calls
        # The program embeds the site's WebAssembly. An overlay leaves the source alone, which "make" may be reading.
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["sh", "cmd/internal/wasm/compile.sh", "./cmd/internal/site/worker", folder], check=True)
            files = {f"cmd/internal/site/compiled/{path.name}": str(path) for path in Path(folder).iterdir()}
            overlay = Path(folder, "overlay.json")
            overlay.write_text(json.dumps({"Replace": files}))
            go(*BUILD, "-tags=site", f"-overlay={overlay}", "-o", package / "morris", "./cmd/morris")


class WithBinaries(Distribution):
    def has_ext_modules(self):
        return True


class WheelForEveryPython(bdist_wheel):
    def get_tag(self):
        """The library is loaded by ctypes, so any Python will do. It needs the newest glibc whose symbols it names."""
        platform = super().get_tag()[2]
        library = Path(self.get_finalized_command("build_py").build_lib, "morris", "libmorris.so")
        if library.exists() and (minors := re.findall(rb"\0GLIBC_2\.(\d+)", code := library.read_bytes())):
            packed = 36 if b"\0GLIBC_ABI_DT_RELR" in code else 0  # relocations that some linkers write by default
            platform = platform.replace("linux", f"manylinux_2_{max(17, packed, *map(int, minors))}")
        return "py3", "none", platform


setup(
    version=re.search(r'const version = "(.*)"', Path("cmd/morris/version.go").read_text())[1],
    distclass=WithBinaries,
    cmdclass={"build_py": BuildWithGo, "bdist_wheel": WheelForEveryPython},
)
