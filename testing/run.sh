#!/usr/bin/env bash
# Builds Tandem into build/ and runs its tests.
set -euo pipefail
# shellcheck source=testing/bootstrap.sh
source "$(dirname "${BASH_SOURCE[0]}")/bootstrap.sh"

usage() {
    cat <<'END'
Usage: testing/run.sh [--full] [-DOPTION=VALUE...]

Installs missing packages, builds into build/, and runs the tests: on the simulator, and on the GPU if there is one.
  --full   also the long suites, and the simulator's suites under ASan with UBSan and under TSan
  -D...    passed to CMake
END
}

full=false
for argument in "$@"; do
    case $argument in
        --full) full=true ;;
        -D?*) cmake_options+=("$argument") ;;
        -h | --help) usage && exit ;;
        *) echo "testing/run.sh: unknown argument '$argument'" >&2 && usage >&2 && exit 2 ;;
    esac
done

launcher=()
run_tests() {
    "${launcher[@]}" ctest --test-dir "$build_dir" --output-on-failure --no-tests=error --parallel "$(nproc)" "$@"
}

# Takes the folder's name, the sanitizers, the entries' label, and the programs that those need.
run_sanitized() (
    build_dir=$build_dir/$1
    cmake_options+=(-DTANDEM_SANITIZE="$2" -DTANDEM_CUDA=OFF -DTANDEM_BUILD_EXAMPLES=OFF)
    build_tandem "${@:4}"
    # Older sanitizers cannot place their shadow memory under the address randomization of newer kernels.
    if setarch -R true 2>/dev/null; then launcher=(setarch -R); fi
    # They also misjudge the bounds of a loaded library's thread-local storage, and the leak check then crashes.
    # A test asks for more memory than there can be, and expects a refusal.
    export ASAN_OPTIONS=intercept_tls_get_addr=0:allocator_may_return_null=1${ASAN_OPTIONS:+:$ASAN_OPTIONS}
    export TSAN_OPTIONS="allocator_may_return_null=1 suppressions='$source_dir/testing/tsan.supp' ${TSAN_OPTIONS:-}"
    run_tests --label-regex "^$3\$"
)

if $full; then
    install_packages python3-pytest python3-hypothesis python3-sklearn python3-venv xtb quantum-espresso quantum-espresso-data \
        elk-lapw cp2k
fi
build_tandem all

if $full; then
    run_tests
    run_sanitized asan address,undefined sanitize tandem_suites tandem_simulator_tests test_stages_sim
    run_sanitized tsan thread threads tandem_suites tandem_simulator_tests
else
    run_tests --label-exclude '^full$'
fi
