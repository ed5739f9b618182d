#!/usr/bin/env bash
# plot.sh [FOLDER]: draws programs.svg and lu_qr.svg in FOLDER, by default docs/measurements, from the CSV files there.
set -euo pipefail
# shellcheck source=testing/bootstrap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../bootstrap.sh"

folder=${1:-$source_dir/docs/measurements}
install_packages python3-matplotlib

# That package serves the system's Python, which need not be the first on the PATH.
python=python3
if ! "$python" -c 'import matplotlib' 2>/dev/null; then python=/usr/bin/python3; fi
"$python" "$source_dir/testing/programs/plot/plot.py" -- "$folder"
