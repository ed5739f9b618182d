#!/usr/bin/env bash
# Builds one parser with libFuzzer, ASan and UBSan, and fuzzes it. The corpus and any findings stay in build/fuzz.
set -euo pipefail
# shellcheck source=testing/bootstrap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../bootstrap.sh"
cd "$source_dir"

target=${1:-}
seeds=()
case $target in
    settings) sources=(src/core/setting_syntax.cpp) ;;
    matrix_market)
        sources=(testing/support/{matrix_market,dense,parallel}.cpp)
        seeds=(testing/programs/tests/matrices)
        ;;
    *) echo "Usage: testing/fuzz/run.sh settings|matrix_market [SECONDS]" >&2 && exit 2 ;;
esac

install_packages clang-14 libclang-rt-14-dev
work=$build_dir/fuzz/$target
mkdir -p "$work/corpus"

clang++-14 -std=c++20 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS \
    -Iinclude -Isrc -Itesting "testing/fuzz/$target.cpp" "${sources[@]}" -o "$work/fuzzer"

# Older sanitizers cannot place their shadow memory under the address randomization of newer kernels.
launcher=()
if setarch -R true 2>/dev/null; then launcher=(setarch -R); fi
"${launcher[@]}" "$work/fuzzer" -max_total_time="${2:-60}" -max_len=512 -timeout=10 -dict=testing/fuzz/words.dict \
    -artifact_prefix="$work/" "$work/corpus" "${seeds[@]}"
