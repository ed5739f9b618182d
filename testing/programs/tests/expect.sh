#!/usr/bin/env bash
# expect.sh STATUS PATTERN COMMAND...: passes if the command ends with that status and a line of its output matches.
status=$1
pattern=$2
shift 2
output=$("$@" 2>&1)
actual=$?
printf '%s\n' "$output"
if ((actual != status)); then echo "Expected status $status, got $actual." && exit 1; fi
if ! grep -qE -- "$pattern" <<<"$output"; then echo "Expected a line that matches: $pattern" && exit 1; fi
