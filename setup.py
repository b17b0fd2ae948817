"""Find the packages and compile hashlife/core. Everything else about the project is in pyproject.toml."""

import os
import shutil
import sys
import sysconfig
from pathlib import Path

import Cython
from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup

CORE = Path("hashlife/core")
KERNELS = [
    CORE / "kernel" / "kernel.py",
    CORE / "kernel" / "byte_cells" / "byte_kernel.py",
    CORE / "kernel" / "tile_kernel.py",
    CORE / "long_range" / "counting.py",
]

# Such as linux-aarch64. A cross build names its target in _PYTHON_HOST_PLATFORM.
TARGET = sysconfig.get_platform()
WINDOWS = TARGET.startswith(("win", "mingw"))
MSVC = TARGET.startswith("win") and sys.platform == "win32"  # from another system, the compiler is MinGW

# For `make sanitize` and `make fuzz`: a value of -fsanitize=, such as "address".
SANITIZER = os.environ.get("HASHLIFE_SANITIZER")
SANITIZER_FLAGS = ["-g", "-O1", "-fno-omit-frame-pointer", f"-fsanitize={SANITIZER}"] if SANITIZER else []

# For CI, which builds the same source four times. The cache's key holds the path of each .pxd, so Cython's
# own are read from a copy, whose path is the same in every build environment.
CACHE = os.environ.get("CYTHON_CACHE_DIR")
PXD_FOLDERS = ["."]
if CACHE:
    PXD_FOLDERS.append("build/includes")
    shutil.copytree(Path(Cython.__file__).with_name("Includes"), PXD_FOLDERS[-1], dirs_exist_ok=True)

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,
}


def kernel_flags() -> dict[str, list[str]]:
    """The compiler's flags for each build of the kernel.

    No -march=native: a wheel must run on any CPU of its architecture, so the kernel is chosen at run time.
    """
    if not any(name in TARGET for name in ("x86_64", "amd64", "universal2")):
        return {"portable": []}
    if MSVC:
        return {"portable": [], "avx2": ["/arch:AVX2"], "avx512": ["/arch:AVX512"]}
    if WINDOWS:  # MinGW keeps wide vectors on a stack that it does not align for them
        first = ["-Wa,-muse-unaligned-vector-move"]
    elif TARGET.endswith("universal2"):  # the next flag is for one of the two architectures
        first = ["-Xarch_x86_64"]
    else:
        first = []
    return {"portable": [], "avx2": [*first, "-mavx2"], "avx512": [*first, "-mavx512f"]}


def extension(source: Path, flags: list[str], language: str = "c") -> Extension:
    return Extension(
        ".".join(source.with_suffix("").parts),
        [source.as_posix()],
        language=language,
        include_dirs=[CORE.as_posix()],
        depends=[header.as_posix() for header in CORE.rglob("*.h")],
        extra_compile_args=flags if MSVC else ["-O3", *(SANITIZER_FLAGS or ["-g0"]), *flags],
        extra_link_args=SANITIZER_FLAGS,
    )


def translate(extensions: list[Extension], folder: str) -> list[Extension]:
    return cythonize(
        extensions,
        build_dir=f"build/{folder}",
        include_path=PXD_FOLDERS,
        compiler_directives=DIRECTIVES,
        cache=CACHE,
        quiet=True,
    )


# A module is compiled if it has a .pxd twin.
sources = [path for path in sorted(CORE.rglob("*.py")) if path.with_suffix(".pxd").exists()]
extensions = translate([extension(path, []) for path in sources if path not in KERNELS], "core")
for variant, flags in kernel_flags().items():
    # MSVC needs C++ for vectors (see vectors.h). MinGW is given the same, so that Wine tests that code.
    language = "c++" if WINDOWS else "c"
    for kernel in translate([extension(path, flags, language) for path in KERNELS], variant):
        # Cython finds a .pxd by its module's name, so each build is renamed only after translation.
        name = kernel.name.rpartition(".")[2]
        kernel.name += f"_{variant}"
        kernel.define_macros = [(f"PyInit_{name}", f"PyInit_{name}_{variant}")]
        extensions.append(kernel)

packages = [
    *find_packages(include=["hashlife", "hashlife.*"]),
    *find_packages("frontends"),
    "hashlife_patterns",
]
setup(packages=packages, ext_modules=extensions, options={"build_ext": {"parallel": os.cpu_count()}})
