#!/usr/bin/env bash
# Usage: sanitize.sh BIN_DIR [TOOL...]
# Runs every kernel under compute-sanitizer's tools: by default all four, side by side.
set -euo pipefail
bin=$1
shift
(($# > 0)) || set -- memcheck racecheck initcheck synccheck

sanitizer=$(PATH=$PATH:${CUDA_PATH:-/usr/local/cuda}/bin command -v compute-sanitizer || true)
if [[ -z $sanitizer ]] || ! nvidia-smi --list-gpus &>/dev/null; then
    echo "Skipped, because there is no GPU or no compute-sanitizer."
    exit 77
fi

# cuBLAS's own kernels are not ours to judge, but memcheck and initcheck must see what they write. The other two tools
# miscount the barriers that are set up in PTX.
run() {
    local options=(--tool "$1" --error-exitcode 1)
    case $1 in
        racecheck) options+=(--kernel-name kns=tandem --num-cuda-barriers 8) ;;
        synccheck) options+=(--kernel-name kns=tandem --num-cuda-barriers 1024) ;;
    esac
    "$sanitizer" "${options[@]}" "$bin/test_stages_cuda" --gtest_brief=1 --gtest_filter='EveryKernel*' 2>&1
}

jobs=()
for tool; do
    (run "$tool" | sed "s/^/$tool: /") &
    jobs+=($!)
done
status=0
for job in "${jobs[@]}"; do wait "$job" || status=1; done
exit $status
