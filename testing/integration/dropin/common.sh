# shellcheck shell=bash
# For scripts that run someone else's suite through the drop-in. Their first two arguments are sim|gpu and the tandem
# program. Every call is offloaded, in blocks small enough for the suites' tiny matrices.
set -euo pipefail

device=$1
tandem=$(realpath "$2")
shift 2

fail() { echo "FAILED: $*" >&2 && exit 1; }
skip() { echo "Skipped, because $*." && exit 77; }

export TANDEM_BACKEND=${device/gpu/cuda} TANDEM_OFFLOAD=always TANDEM_BLOCK_SIZE=${TANDEM_BLOCK_SIZE:-8}
export OPENBLAS_NUM_THREADS=1
if "$tandem" info | grep '^GPU: *none'; then skip "there is no GPU"; fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The suites check results with BLAS, which so stays the host's.
with_tandem() { TANDEM_LOG_FILE=$scratch/calls "$tandem" run --no-blas -- "$@"; }

# Counts the calls by routine and path. Each named routine must have reached the device, and no call with work to do
# may have stayed on the host, unless it has an option that only the host serves.
check_paths() {
    sed -E 's/^tandem: (\w+) .* path=(\S+( reason=\S+)?) .*/\1 \2/' calls | sort | uniq -c | tee counts
    if grep ' host ' counts | grep -qvE 'reason=(empty|host-option)'; then fail "some calls stayed on the host"; fi
    for routine in "$@"; do grep -qE " $routine (hybrid|gpu|gathered)" counts || fail "no $routine reached the device"; done
}
