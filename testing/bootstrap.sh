# shellcheck shell=bash
# Takes a fresh clone on Debian or Ubuntu to a built tree. Source it, then call:
#   install_packages PACKAGE...     installs those that are missing, after saying so
#   configure_tandem                installs what the build needs, and configures $build_dir with $cmake_options
#   build_tandem [TARGET...]        does that, then builds the targets (by default, all)

source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build_dir=$source_dir/build
cmake_options=()

build_packages=(build-essential cmake ninja-build pkg-config gfortran libopenblas-dev liblapacke-dev libgtest-dev
    libcli11-dev libfmt-dev libeigen3-dev liblapack-test libopenblas64-0
    openmpi-bin libscalapack-openmpi-dev scalapack-mpi-test libblas-test python3-numpy python3-scipy)

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian or Ubuntu, so nothing is installed. Tandem expects the equivalents of: $*"
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if ! dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed; then
            missing+=("$package")
        fi
    done
    if ((${#missing[@]} == 0)); then return; fi

    echo "Installing missing packages with apt-get: ${missing[*]}"
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. Install them as root, then run this again." >&2
            return 1
        fi
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update --quiet || echo "Some package lists could not be updated; trying with the others."
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --quiet --yes --no-install-recommends \
        "${missing[@]}"
}

# The CUDA Toolkit's installer leaves nvcc off the PATH.
find_nvcc() {
    if [[ -n ${CUDACXX:-} ]] || command -v nvcc >/dev/null; then return; fi
    if [[ -x /usr/local/cuda/bin/nvcc ]]; then
        export CUDACXX=/usr/local/cuda/bin/nvcc
    else
        echo "nvcc was not found: building the host path and the simulator, without GPU support."
    fi
}

configure_tandem() {
    install_packages "${build_packages[@]}" || return
    find_nvcc
    local generator=(-G Ninja)
    if [[ -f $build_dir/CMakeCache.txt ]]; then generator=(); fi
    # Kernels that no GPU will run need only compile, and these two cover most of their branches.
    cmake -S "$source_dir" -B "$build_dir" "${generator[@]}" --log-level=WARNING --no-warn-unused-cli \
        '-DTANDEM_ARCHITECTURES_WITHOUT_GPU=75-virtual;90-real' "${cmake_options[@]}"
}

build_tandem() {
    configure_tandem || return
    cmake --build "$build_dir" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:-all}"
}
