#!/usr/bin/env bash
# Usage: on_device.sh sim|gpu TANDEM_PROGRAM COMMAND...
# Runs the command with every call offloaded, in small blocks, and checks that its calls did go to the device.
set -euo pipefail

export TANDEM_BACKEND=${1/gpu/cuda} TANDEM_OFFLOAD=always TANDEM_BLOCK_SIZE=8
if [[ $1 == gpu ]] && "$2" info | grep '^GPU: *none'; then
    echo "Skipped, because there is no GPU."
    exit 77
fi
shift 2

log=$(mktemp)
trap 'rm -f "$log"' EXIT
TANDEM_LOG_FILE=$log "$@"
if ! grep -qE ' path=(hybrid|gpu)' "$log"; then
    echo "No call ran on the device." >&2
    exit 1
fi
