#!/usr/bin/env bash
# Usage: tool.sh TANDEM_PROGRAM LAPACK_USER
# The `tandem` program.
# shellcheck disable=SC2016 # the quoted variables are for the programs that run
# shellcheck source=testing/integration/interfaces/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
tandem=$1 user=$2
mkdir tmp
export TMPDIR=$scratch/tmp

expect 0 '^GPU: +none: .+' env CUDA_VISIBLE_DEVICES= TANDEM_BACKEND=cuda "$tandem" info
expect 0 '^Host LAPACK: .*\.so' "$tandem" info
expect 0 '^ +TANDEM_OFFLOAD +never$' env TANDEM_OFFLOAD=never "$tandem" info
expect 0 '^tandem [0-9]+\.[0-9]+' "$tandem" --version
expect 0 '^Usage' "$tandem" --help
expect 2 "no command 'walk'" "$tandem" walk
expect 2 "no option '--fast'" "$tandem" run --fast -- true
expect 2 'needs a program' "$tandem" run --report --

expect 0 '^tandem: dgetrf m=2 n=2 path=host' env TANDEM_LOG=1 "$tandem" run -- "$user"
expect 0 'libtandem_lapack[^:]*:libm.so.6$' env LD_PRELOAD=libm.so.6 "$tandem" run -- printenv LD_PRELOAD
expect 0 'no call reached Tandem' "$tandem" run --report -- true
expect 0 '^dgetrf +host +4 +[0-9.]+$' "$tandem" run --report -- sh -c '"$0" && cd / && "$0"' "$user"
expect 0 '^dgetrf +hybrid +2 ' env TANDEM_BACKEND=sim TANDEM_OFFLOAD=always TANDEM_PANEL=cpu \
    "$tandem" run --report -- "$user"
expect 0 '^total +2 +3\.750$' "$tandem" run --report -- sh -c 'printf "%s\n" "$@" >>"$TANDEM_LOG_FILE"' sh \
    'tandem: dgesv n=1 path=gpu panel_ms=9 ms=1.5' 'a stray line' 'tandem: dgesv n=1 path=host reason=small ms=2.25'

touch plain
for report in '' --report; do
    run=("$tandem" run ${report:+"$report"} --)
    expect 0 '^<a b><\$HOME><--report>' "${run[@]}" printf '<%s>' 'a b' '$HOME' --report
    expect 3 '^out$' "${run[@]}" sh -c 'echo out; exit 3'
    expect 127 "cannot run 'no-such-program'" "${run[@]}" no-such-program
    expect 126 "cannot run './plain'" "${run[@]}" ./plain
    expect 143 '^dying$' "${run[@]}" sh -c 'echo dying; kill -TERM $$'

    # A signal sent to `tandem` reaches the program.
    mkfifo ready
    "${run[@]}" sh -c 'trap "exit 9" TERM; echo >ready; for _ in $(seq 300); do sleep 0.1; done' &
    read -r <ready
    kill -TERM $!
    status=0
    wait $! || status=$?
    ((status == 9)) || fail "the program did not get the signal: status $status"
    rm ready
done
rmdir tmp || fail "a log was left behind"
