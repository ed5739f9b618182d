#!/usr/bin/env bash
# tuned.sh BIN: passes if testing_tune prints its three settings, and Tandem accepts them.
set -euo pipefail
exports=$("$1/testing_tune" -n 200 --niter 1 | grep '^export ')
printf '%s\n' "$exports"
eval "$exports"
[[ -v TANDEM_PANEL && -v TANDEM_CPU_SHARE && -v TANDEM_TUNE ]]
complaints=$("$1/testing_dgeqrf" -n 200 2>&1 >/dev/null)
if [[ -n $complaints ]]; then echo "$complaints" && exit 1; fi
