"""Tells scikit-build-core the wheel's extra "cuda": NVIDIA's cuBLAS, of the major version that the build will link."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping


def find_nvcc() -> str | None:
    """As kernels/CMakeLists.txt does."""
    if named := os.environ.get("CUDACXX", "").split(" -")[0]:  # options may follow the name
        return shutil.which(named)
    hinted = [f"{root}/bin" for name in ("CUDAToolkit_ROOT", "CUDA_PATH") if (root := os.environ.get(name))]
    return shutil.which("nvcc", path=":".join([*hinted, *os.get_exec_path(), "/usr/local/cuda/bin", "/opt/cuda/bin"]))


def cuda_major() -> int:
    """Zero without a toolkit."""
    nvcc = find_nvcc()
    banner = subprocess.run([nvcc, "--version"], capture_output=True, text=True, check=False).stdout if nvcc else ""
    release = re.search(r"release (\d+)", banner)
    return int(release[1]) if release else 0


def dynamic_metadata(settings: Mapping[str, object], project: Mapping[str, object]) -> dict[str, object]:
    major = cuda_major()
    os.environ["TANDEM_EXTRA_CUDA_MAJOR"] = str(major)  # CMake runs later, and checks it against the toolkit in use
    cublas = "nvidia-cublas-cu12" if major == 12 else f"nvidia-cublas=={major}.*"
    return {"optional-dependencies": {"cuda": [cublas] if major >= 12 else []}}


def dynamic_wheel(settings: Mapping[str, object]) -> dict[str, bool]:
    """A source distribution cannot know it."""
    return {"optional-dependencies": True}
