#!/usr/bin/env bash
# Usage: gathering.sh sim|gpu TANDEM_PROGRAM GATHERING_PROGRAM LIBTANDEM_SCALAPACK
# Tests the gathering of ScaLAPACK's eigenproblems on four ranks. BLAS stays the host's, so that a call that is handed on
# has the same bits as without Tandem.
TANDEM_BLOCK_SIZE=4
# shellcheck source=testing/integration/cluster/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
scalapack=$(find "$libraries" -maxdepth 1 -name 'libscalapack-openmpi.so*' -print -quit)
[[ -n $scalapack ]] || skip "ScaLAPACK is not installed"
program=$1
preload=$2

# run global|local SUITES...
run() {
    on_ranks 4 env LD_PRELOAD="$preload" "$program" "$scalapack" "$@" | tee output
    (($(grep -c 'all suites pass$' output) == 4)) || fail "not every rank passes $*"
}

if [[ $device == gpu ]]; then
    run global results signs
    exit
fi

put() { mkdir -p "${1%/*}" && printf '%s\n' "${@:2}" >"$1"; }
for root in machine version_1 version_2; do put $root/proc/meminfo 'MemTotal: 8192 kB' 'MemAvailable: 4096 kB'; done
put version_1/proc/self/cgroup 5:cpu:/ 4:memory:/job/step
put version_1/sys/fs/cgroup/memory/job/memory.limit_in_bytes 1000
put version_1/sys/fs/cgroup/memory/job/memory.usage_in_bytes 700
put version_1/sys/fs/cgroup/memory/job/memory.stat 'inactive_file 1' 'total_inactive_file 300'
put version_2/proc/self/cgroup 0::/job/step
put version_2/sys/fs/cgroup/job/step/memory.max max
put version_2/sys/fs/cgroup/job/memory.max 1000
put version_2/sys/fs/cgroup/job/memory.current 700
put version_2/sys/fs/cgroup/job/memory.stat 'anon 400' 'inactive_file 300'

export CUDA_VISIBLE_DEVICES=
run global model memory arguments grids
run local results signs fallbacks

# The last two ranks have libtandem only so that the program can change its settings.
on_ranks 2 env TANDEM_GATHER=off LD_PRELOAD="$preload" "$program" "$scalapack" global mixed : \
    -np 2 env LD_PRELOAD="$(dirname "$preload")/libtandem.so" "$program" "$scalapack" global mixed | tee output
(($(grep -c 'all suites pass$' output) == 4)) || fail "ranks with and without the library do not work together"
