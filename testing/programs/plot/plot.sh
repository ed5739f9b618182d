#!/usr/bin/env bash
# plot.sh [FOLDER]: draws FOLDER/lu_qr.svg from the CSV files there, by default those in docs/measurements.
set -euo pipefail
# shellcheck source=testing/bootstrap.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../bootstrap.sh"

folder=${1:-$source_dir/docs/measurements}
install_packages python3-matplotlib

# That package serves the system's Python, which need not be the first on the PATH.
python=python3
if ! "$python" -c 'import matplotlib' 2>/dev/null; then python=/usr/bin/python3; fi
"$python" "$source_dir/testing/programs/plot/plot.py" -- "$folder" "$folder/lu_qr.svg"
