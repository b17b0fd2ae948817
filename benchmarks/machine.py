"""The hardware and the software of a run."""

import datetime
import platform
from importlib.metadata import version

import cpuinfo
import psutil
import pytest
from peers import HAS_GOLLY, HAS_LIFELIB, golly_version

import hashlife
from hashlife.core.kernel.circuit import available_kernels

CORES = hashlife.Engine().threads
KERNELS = available_kernels()

needs_two_cores = pytest.mark.skipif(CORES < 2, reason="needs two cores")


def describe_machine():
    processor = cpuinfo.get_cpu_info()
    return {
        "date": datetime.date.today().isoformat(),
        "processor": processor.get("brand_raw", platform.machine()),
        "is_virtual": "hypervisor" in processor.get("flags", []),
        "cores": CORES,
        "kernel": KERNELS[0],
        "gibibytes": psutil.virtual_memory().total / 2**30,
        "system": f"{platform.system()} {platform.release().partition('-')[0]} on {platform.machine()}",
        "python": f"{platform.python_implementation()} {platform.python_version()}",
        "hashlife": version("hashlife-engine"),
        "golly": golly_version() if HAS_GOLLY else None,
        "lifelib": version("python-lifelib") if HAS_LIFELIB else None,
    }
