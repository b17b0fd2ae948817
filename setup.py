"""Find the packages and compile hashlife/core. Everything else about the project is in pyproject.toml."""

import os
import platform
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

CORE = Path("hashlife/core")
KERNEL = CORE / "kernel" / "kernel.py"
MSVC = sys.platform == "win32"
X86 = platform.machine().lower() in {"x86_64", "amd64"}

# No -march=native: a wheel must run on any CPU of its architecture, so the kernel is chosen at run time.
KERNEL_FLAGS = {"portable": []}
if X86 and not MSVC:
    KERNEL_FLAGS |= {"avx2": ["-mavx2"], "avx512": ["-mavx512f"]}

# For `make sanitize` and `make fuzz`: a value of -fsanitize=, such as "address".
SANITIZER = os.environ.get("HASHLIFE_SANITIZER")
SANITIZER_FLAGS = ["-g", "-O1", "-fno-omit-frame-pointer", f"-fsanitize={SANITIZER}"] if SANITIZER else []

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}


def extension(source: Path, flags: list[str]) -> Extension:
    return Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        include_dirs=[CORE.as_posix()],
        depends=[header.as_posix() for header in CORE.rglob("*.h")],
        extra_compile_args=flags if MSVC else ["-O3", *(SANITIZER_FLAGS or ["-g0"]), *flags],
        extra_link_args=SANITIZER_FLAGS,
    )


def translate(extensions: list[Extension], folder: str) -> list[Extension]:
    cache = os.environ.get("CYTHON_CACHE_DIR")  # for CI, which translates the same source four times
    return cythonize(
        extensions, build_dir=f"build/{folder}", compiler_directives=DIRECTIVES, cache=cache, quiet=True
    )


# A module is compiled if it has a .pxd twin.
sources = [path for path in sorted(CORE.rglob("*.py")) if path.with_suffix(".pxd").exists()]
extensions = translate([extension(path, []) for path in sources if path != KERNEL], "core")
for variant, flags in KERNEL_FLAGS.items():
    # Cython finds kernel.pxd by the module's name, so each build is renamed only after translation.
    (kernel,) = translate([extension(KERNEL, flags)], variant)
    kernel.name += f"_{variant}"
    kernel.define_macros = [("PyInit_kernel", f"PyInit_kernel_{variant}")]
    extensions.append(kernel)

packages = [
    *find_packages(include=["hashlife", "hashlife.*"]),
    *find_packages("frontends"),
    "hashlife_patterns",
]
setup(packages=packages, ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
