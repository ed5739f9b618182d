#!/usr/bin/env bash
# Usage: process.sh CHECK HOST_PROGRAM BUILD_DIR
# Runs the function check_CHECK.
# shellcheck source=testing/integration/interfaces/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../interfaces/common.sh"
program=$2
build_dir=$3

unset LD_LIBRARY_PATH "${!TANDEM_@}"
export TANDEM_BACKEND=sim TANDEM_MIN_SIZE=1 TANDEM_BLOCK_SIZE=8 OPENBLAS_NUM_THREADS=1

# make_library FILE C_SOURCE
make_library() { "${CC:-cc}" -shared -fPIC -o "$1" -x c - <<<"$2"; }

play() { expect 0 '^done$' timeout 100 "$program" "$build_dir/lib/libtandem.so" "$1"; }

check_life() {
    local scene
    make_library early.so $'#include <signal.h>\n__attribute__((constructor)) static void call(void) { raise(SIGUSR1); }'
    for scene in fork_first fork_during destructor join exit dlclose one_core idle brief_threads; do play $scene; done
    OPENBLAS_NUM_THREADS=2 play signals
    local -x TANDEM_MIN_SIZE=auto TANDEM_BLOCK_SIZE=auto TANDEM_CALLERS=1
    if [[ $TANDEM_BACKEND == sim ]]; then play ptx; fi
    if [[ $(TANDEM_BACKEND=sim "$build_dir/bin/tandem" info) == *' 1 for this process'* ]]; then
        echo "Skipped in part: a start beside a call needs a second core."
        exit 77
    fi
    for scene in start_beside start_in_constructor; do play $scene; done
}

# check_exit [ROUNDS]: these are races, so each runs many times.
check_exit() {
    local round scene
    for ((round = 0; round < ${1:-10}; ++round)); do
        for scene in during_start during_calls elsewhere_during_calls within_call; do play exit_$scene; done
        TANDEM_MIN_SIZE=auto TANDEM_BLOCK_SIZE=auto TANDEM_CALLERS=1 play exit_during_background_start
    done
}

# OpenMP confines the main thread to one core as the program starts. Tandem's threads get the other places too.
check_binding() {
    local cores
    cores=$(grep Cpus_allowed_list /proc/self/status)
    "${CC:-cc}" -fopenmp -o bound -I "$source_dir/include" -x c - -L "$build_dir/lib" -Wl,-rpath,"$build_dir/lib" -ltandem <<'END'
#include <omp.h>
#include <stdlib.h>
#include <tandem/tandem.h>
double a[400 * 400], tau[400];
int main(int argc, char** argv) {
    if (omp_get_num_places() < 1 || tandem_dgeqrf(TANDEM_COL_MAJOR, 400, 400, a, 400, tau) != 0) return 1;
    return system(argv[argc - 1]) != 0;
}
END
    export OMP_PROC_BIND=true
    # shellcheck disable=SC2016 # for the program's shell
    local copy_threads='grep -l tandem-copy /proc/$PPID/task/*/status | xargs cat' main_thread='cat /proc/$PPID/status'
    expect 0 "^$cores\$" ./bound "$copy_threads"
    expect 0 '^Cpus_allowed_list:\s+[0-9]+$' ./bound "$main_thread"
    cores=$("$build_dir/bin/tandem" info | grep ^Cores)
    expect 0 "^$cores\$" env LD_PRELOAD=libgomp.so.1 "$build_dir/bin/tandem" info
}

choose_gpu() {
    export TANDEM_BACKEND=cuda
    if [[ $("$program" "$build_dir/lib/libtandem.so" call) == host* ]]; then
        echo "Skipped, because there is no GPU."
        exit 77
    fi
}

check_life_on_gpu() {
    choose_gpu
    check_life
}

check_exit_on_gpu() {
    choose_gpu
    check_exit 2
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

# Whatever one of our libraries asks for by name, the whole process gets.
check_runtime() {
    local library
    for library in "$build_dir"/lib/libtandem{,_lapack,_blas,_report,_scalapack,_magma,_sim,_cuda}.so; do
        [[ -e $library ]] || continue
        if readelf --dynamic "$library" | sed -nE 's/.*\(NEEDED\).*\[(.*)\]/\1/p' |
            grep -vE '^(libtandem|libcublas|lib(c|m|dl|rt|pthread)\.so|ld-linux)'; then
            fail "$library chooses these for the program"
        fi
    done
}

# conda-forge's SciPy needs a later libstdc++ than most systems have, and brings it along.
check_conda() {
    if ! command -v micromamba >/dev/null; then
        echo "Skipped, because micromamba is not installed."
        exit 77
    fi
    local prefix=$build_dir/conda-scipy
    [[ -x $prefix/bin/python ]] || micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge python scipy
    expect 0 'dgesv .*(gpu|hybrid)' "$build_dir/bin/tandem" run --blas --report -- "$prefix/bin/python" -c '
import os, sys
import numpy
assert numpy.allclose(numpy.linalg.solve(numpy.eye(40) + 1, numpy.full(40, 41.0)), 1)
import scipy.optimize
assert scipy.optimize.linprog([1], bounds=(2, 3)).x == 2
runtimes = {line.split()[-1] for line in open("/proc/self/maps") if "libstdc++" in line or "libgcc_s" in line}
assert runtimes and all(path.startswith(os.path.realpath(sys.prefix)) for path in runtimes), runtimes'
}

"check_$1"
