#!/usr/bin/env bash
# Usage: with_gpu.sh TANDEM_PROGRAM COMMAND...
# Without a GPU the command would spend its time on the host path, so it is skipped.
set -euo pipefail
if "$1" info | grep '^GPU: *none'; then exit 77; fi
exec "${@:2}"
