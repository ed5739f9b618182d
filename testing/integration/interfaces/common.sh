# shellcheck shell=bash
# What the scripts here share. Each works in a scratch folder of its own.
set -euo pipefail

# shellcheck disable=SC2034
source_dir=$(cd "$(dirname "${BASH_SOURCE[0]}")/../../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
    echo "failed: $*" >&2
    exit 1
}

# expect STATUS PATTERN COMMAND...: the command ends with that status, and a line of its output matches.
expect() {
    local wanted=$1 pattern=$2 status=0 output
    shift 2
    output=$("$@" 2>&1) || status=$?
    if ((status != wanted)) || ! grep -qE -- "$pattern" <<<"$output"; then
        fail "'$*' should end with $wanted and print /$pattern/. It ended with $status and printed:"$'\n'"$output"
    fi
}

exported() { nm --dynamic --defined-only --format=just-symbols "$1" | sed 's/@.*//'; }
