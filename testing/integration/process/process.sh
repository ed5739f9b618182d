#!/usr/bin/env bash
# Usage: process.sh life|life_on_gpu|device_library|working_directory HOST_PROGRAM BUILD_DIR
# shellcheck source=testing/integration/interfaces/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../interfaces/common.sh"
program=$2
build_dir=$3

unset LD_LIBRARY_PATH "${!TANDEM_@}"
export TANDEM_BACKEND=sim TANDEM_MIN_SIZE=1 TANDEM_BLOCK_SIZE=8 OPENBLAS_NUM_THREADS=1

# make_library FILE C_SOURCE
make_library() { "${CC:-cc}" -shared -fPIC -o "$1" -x c - <<<"$2"; }

check_life() {
    local scene
    for scene in fork_first fork_during destructor exit dlclose one_core idle; do
        expect 0 '^done$' timeout 100 "$program" "$build_dir/lib/libtandem.so" "$scene"
    done
}

check_life_on_gpu() {
    export TANDEM_BACKEND=cuda
    if [[ $("$program" "$build_dir/lib/libtandem.so" call) == host* ]]; then
        echo "Skipped, because there is no GPU."
        exit 77
    fi
    check_life
}

# The host takes over under auto, and the cause is named.
expect_no_device() {
    expect 0 "^host, none: .*$1" "$program" lib/libtandem.so call
    expect 1 "$1" env TANDEM_OFFLOAD=always "$program" lib/libtandem.so call
}

check_device_library() {
    local simulator=lib/libtandem_sim.so.0
    mkdir lib
    cp "$build_dir/lib/libtandem.so" lib
    expect_no_device 'libtandem_sim.* does not exist'
    TANDEM_BACKEND=cuda expect_no_device 'libtandem_cuda.* does not exist'
    echo 'not a library' >$simulator
    expect_no_device 'libtandem_sim'
    make_library $simulator 'int something_else;'
    expect_no_device 'does not belong to Tandem'
    make_library $simulator 'void* tandem_device_library(void) { return 0; }' # as another version answers
    expect_no_device 'does not belong to Tandem'
}

# To the loader an empty or relative entry means the working directory.
expect_fixed_search_paths() {
    local file
    for file; do
        if readelf --dynamic "$file" | sed -nE 's/.*\((RPATH|RUNPATH)\).*\[(.*)\]/\2/p' | tr : '\n' |
            grep -vE '^(/|[$]ORIGIN)'; then
            fail "$file searches the working directory"
        fi
    done
}

check_working_directory() {
    expect_fixed_search_paths "$build_dir"/lib/libtandem*.so "$build_dir/bin/tandem"

    make_library decoy $'#include <stdlib.h>\n__attribute__((constructor)) static void refuse(void) { _Exit(99); }'
    local name backend
    for name in libtandem_{sim,cuda}.so.0 libcuda.so.1 libcublas{,Lt}.so.{12,13} libopenblas.so.0 liblapack.so.3 \
        libmkl_rt.so libstdc++.so.6 libgcc_s.so.1; do
        ln -s decoy "$name"
    done
    for backend in sim cuda; do
        export TANDEM_BACKEND=$backend
        expect 0 '^done$' "$program" "$build_dir/lib/libtandem.so" call
        expect 0 '^done$' "$build_dir/bin/tandem" run -- "$program" "$build_dir/lib/libtandem.so" call
    done
}

"check_$1"
