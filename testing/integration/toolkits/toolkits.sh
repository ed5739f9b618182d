#!/usr/bin/env bash
# Usage: toolkits.sh oldest|release BUILD_DIR
#   oldest    builds the device library, without warnings, with the oldest CUDA that Tandem supports
#   release   reads the machine code that the release preset makes
# The tools come from conda-forge, and are kept in BUILD_DIR.
# shellcheck source=testing/integration/interfaces/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../interfaces/common.sh"
build_dir=$2
prefix=$build_dir/toolkits/$1

oldest_cuda=12.0

skip() {
    echo "Skipped, because $*."
    exit 77
}

conda() { micromamba "$1" --quiet --yes --prefix "$prefix" --channel conda-forge "${@:2}"; }
in_prefix() { micromamba run --prefix "$prefix" "$@"; }

check_oldest() {
    if [[ ! -d $prefix ]]; then
        conda create cuda-version=$oldest_cuda cuda-nvcc cuda-cudart-static cuda-cccl libcublas-dev
    fi
    conda install --no-deps cuda-nvtx-dev # it is only headers, and those of any release serve

    # These three architectures take every branch of the kernels' preprocessor conditions.
    in_prefix cmake -S "$source_dir" -B oldest -G Ninja -DTANDEM_WERROR=ON -DCMAKE_CUDA_COMPILER="$prefix/bin/nvcc" \
        '-DCMAKE_CUDA_ARCHITECTURES=75-real;80-real;90-real' -DTANDEM_{BUILD_TESTS,BUILD_EXAMPLES,FORTRAN}=OFF
    in_prefix cmake --build oldest --parallel "$(nproc)" --target tandem_cuda
    expect 0 "libcublas\.so\.${oldest_cuda%.*}" readelf --dynamic oldest/lib/libtandem_cuda.so
}

# One file stands for all, since all have the same options. This one has the code that differs most between GPUs.
check_release() {
    local nvcc object=kernels/CMakeFiles/tandem_kernels.dir/band/bulge_product.cu.o
    nvcc=$(sed -n 's/^CMAKE_CUDA_COMPILER:[A-Z]*=//p' "$build_dir/CMakeCache.txt")
    [[ -x $nvcc ]] || skip "there is no nvcc"
    [[ -d $prefix ]] || conda create cuda-cuobjdump cuda-nvdisasm
    cmake -S "$source_dir" -B "$scratch/release" --preset release -G Ninja -DCMAKE_CUDA_COMPILER="$nvcc"
    cmake --build release --target $object
    dump() { in_prefix cuobjdump "$@" release/$object; }

    expect 0 '\.ptx$' dump --list-ptx
    local known family
    known=$("$nvcc" --list-gpu-code)
    for family in 75 80 86 89 90 100 120; do
        grep -qx "sm_$family" <<<"$known" || continue
        expect 0 "\.sm_$family\.cubin$" dump --list-elf
        dump --dump-elf-symbols --gpu-architecture "sm_$family" >symbols
        if grep syscall symbols; then fail "the code for sm_$family calls into the driver"; fi

        # The kernels with float accumulators, for float and for Complex<float>, by their mangled names.
        dump --dump-sass --gpu-architecture "sm_$family" |
            awk '/Function :/ { wanted = /apply_groupsI(f|.*ComplexIfEE)fE/ } wanted' >single
        (($(grep -c 'Function :' single) == 2)) || fail "sm_$family lacks a kernel that sums in single precision"
        if grep -E '\b(DFMA|DADD|DMUL|DMMA|F64)\b' single; then fail "single precision on sm_$family uses FP64"; fi
    done
}

command -v micromamba >/dev/null || skip "micromamba is not installed"
"check_$1"
