#!/usr/bin/env bash
# Usage: report.sh TANDEM_PROGRAM LAPACK_USER
# What `tandem run --report` says of a run.
# shellcheck disable=SC2016 # the quoted variables are for the programs that run
# shellcheck source=testing/integration/interfaces/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
tandem=$1 user=$2
report=("$tandem" run --report --)
export OPENBLAS_NUM_THREADS=1

expect 0 '^dgetrf +host +4 +[0-9.]+ +small +m=2 n=2$' "${report[@]}" sh -c '"$0" && cd / && "$0"' "$user"
expect 0 '^small: .*TANDEM_MIN_SIZE' env TANDEM_BACKEND=sim "${report[@]}" "$user"
if [[ $(TANDEM_BACKEND=cuda "$tandem" info) =~ 'no NVIDIA driver'|'built without nvcc' ]]; then
    expect 0 '^small: There is no usable GPU' env TANDEM_BACKEND=cuda "${report[@]}" "$user"
fi
offloaded=(env TANDEM_BACKEND=sim TANDEM_OFFLOAD=always TANDEM_PANEL=cpu "${report[@]}" "$user")
expect 0 '^dgetrf +hybrid +2 ' "${offloaded[@]}"
expect 0 "^CUDA's start.* [0.]*[1-9][0-9.]*$" "${offloaded[@]}"

# A program that writes the log itself, and leaves a line of stderr unfinished.
forger=(sh -c 'printf "%s\n" "$@" >>"$TANDEM_LOG_FILE"; printf unfinished >&2; sleep 0.1' sh
    'tandem: dgesv m=9 n=9 nrhs=2 path=gpu start_ms=1 ms=1.5' 'a stray line' 'tandem: dggev n=7 path=host reason=unserved ms=4'
    'tandem: dgesv m=5 n=5 nrhs=1 path=host reason=shared ms=2' 'tandem: dgesv m=3 n=3 nrhs=1 path=host reason=shared ms=0.25'
    $'tandem: note: "é" \\ \t' $'tandem: note: \xed\xa0\x80' $'tandem: note: \xff')
export LC_ALL=C
expect 0 '^total +4 +7\.750$' "${report[@]}" "${forger[@]}"
expect 0 '^dgesv +host +2 +2\.250 +shared +m=3 n=3 nrhs=1 to m=5 n=5 nrhs=1$' "${report[@]}" "${forger[@]}"
expect 0 'calls overlap' "${report[@]}" "${forger[@]}" 'tandem: dgemm path=gpu ms=1e9'
"$tandem" run --report=json -- "${forger[@]}" 2>&1 | tail -n 1 | python3 -c '
import json, sys
report = json.loads(sys.stdin.buffer.read())
assert [report[part + "_ms"] for part in ("gpu", "host", "unserved", "start")] == [1.5, 2.25, 4, 1], report
assert report["wall_ms"] >= 100 and abs(report["wall_ms"] - report["outside_ms"] - 7.75) < 1e-3, report
assert [(c["routine"], c["reason"], c["count"]) for c in report["calls"]] == [
    ("dggev", "unserved", 1), ("dgesv", "shared", 2), ("dgesv", None, 1)], report
assert report["calls"][1]["largest"] == {"m": 5, "n": 5, "nrhs": 1}, report
assert sorted(report["advice"]) == ["shared", "unserved"] and report["no_calls"] is None, report
assert report["notes"] == ["\"\xe9\" \\ \t", "\xed\xa0\x80", "\xff"], report' || fail "the JSON is wrong"

# make_program NAME STATEMENTS FLAG...
make_program() {
    "$CC" -w -o "$1" -x c - -x none "${@:3}" <<<"void dggev_(), dgemm_(), dgetrf_(), dgetrf(), dlaswp_();
        int n = 200, one = 1, lwork = 1600, info, pivots[200];
        double a[40000], b[40000], w[600], work[1600];
        int main(int argc, char** argv) { $2; return info; }"
}

# The eigenvalues of this cyclic shift are the roots of unity. Its steps on the host count as dggev's own time.
make_program unserved 'for (int i = 0; i < n; ++i) a[i * n + (i + 1) % n] = b[i * n + i] = 1;
    dggev_("N", "N", &n, a, &n, b, &n, w, w + n, w + 2 * n, a, &one, a, &one, work, &lwork, &info, 1L, 1L);
    for (int i = 0; i < n; ++i) info |= __builtin_fabs(w[i] * w[i] + w[n + i] * w[n + i] - w[2 * n + i] * w[2 * n + i]) > 1e-9' \
    -llapack
expect 0 '^dggev +host +1 +[0-9.]+ +unserved +m=200 n=200$' "${report[@]}" ./unserved
expect 0 '^total +1 ' "${report[@]}" ./unserved
expect 0 '^dggev +host +1 ' env TANDEM_BACKEND=sim TANDEM_MIN_SIZE=20 "${report[@]}" ./unserved
expect 0 '^dgeqrf +(gpu|hybrid) ' env TANDEM_BACKEND=sim TANDEM_MIN_SIZE=20 "${report[@]}" ./unserved

make_program tall 'void dgeqlf_(); int three = 3; dgeqlf_(&n, &three, a, &n, w, work, &lwork, &info)' -llapack
expect 0 '^dgeqlf +host +1 +[0-9.]+ +unserved +m=200 n=3$' "${report[@]}" ./tall

libraries=$(dirname "$tandem")/../lib
if exported "$libraries/libtandem_report.so" | grep -vx dlclose | grep -xFf <(exported "$libraries/libtandem_lapack.so"); then
    fail "these are served, and still listed as unserved"
fi

make_program tiny 'for (int i = 0; i < 100000; ++i) a[0] = 1, dgetrf_(&one, &one, a, &one, pivots, &info)' -llapack
expect 0 '^dgetrf +host +10000 ' "${report[@]}" ./tiny
expect 0 'too many tiny calls' "${report[@]}" ./tiny
expect 0 '^dgetrf +host +10000 ' env TANDEM_MIN_SIZE=100 "${report[@]}" ./tiny
make_program thin 'int three = 3; for (int i = 0; i < 20000; ++i) dgemm_("N", "N", &n, &three, &three, w, a, &n, b, &n, w, work, &n)' -lblas
expect 0 '^dgemm +host +10000 ' "${report[@]}" ./thin

# A call's steps use up none of those lines, and have none of their own.
make_program steps 'void dsyev_(); int two = 2;
    for (int i = 0; i < 6000; ++i) a[0] = a[1] = a[3] = 1, dsyev_("V", "L", &two, a, &two, w, work, &lwork, &info, 1L, 1L)' -llapack
expect 0 '^total +6000 ' "${report[@]}" ./steps
make_program packed 'void dspgv_(); for (int i = 0; i < n; ++i) b[i * (i + 3) / 2] = 1;
    dspgv_(&one, "N", "U", &n, a, b, w, a, &one, work, &info, 1L, 1L)' -llapack
expect 0 '^total +1 ' "${report[@]}" ./packed

# expect_cause WORD [OPTION] PROGRAM...
expect_cause() { expect 0 "\"no_calls\": \{\"cause\": \"$1\"" "$tandem" run --report=json "${@:2}"; }
"$CC" -shared -fPIC -o libmkl_like.so -x c - <<<'void dgetrf(void) {}'
make_program plain ''
make_program static '' -static
make_program embedded 'return "DGETRF"[argc] == 0'
make_program uncalled 'if (argc > 1) dgetrf_()' -llapack
make_program product 'dgemm_("N", "N", &one, &one, &one, w, a, &one, a, &one, w, work, &one)' -lblas
make_program other 'dlaswp_(&one, a, &n, &n, &one, pivots, &one)' -llapack
make_program bare 'dgetrf()' ./libmkl_like.so
make_program abrupt 'void _exit(int); _exit(0)'
expect 0 'no call reached Tandem. The program had no LAPACK' "${report[@]}" ./plain
expect_cause no-lapack ./plain
expect_cause not-loaded ./static
expect_cause not-loaded sh -c './plain; ./static; true'
expect_cause not-loaded env -i ./product
expect_cause no-lapack sh -c './missing; ./plain; true'
expect_cause no-lapack env ./plain
make_program by_system 'int system(); info = system(argv[1])'
make_program by_pipe 'void* popen(); int pclose(); info = pclose(popen(argv[1], "r"))'
for starter in ./by_system ./by_pipe; do
    expect_cause not-loaded "$starter" ./static
    expect_cause no-lapack "$starter" ./plain
done
expect_cause static ./embedded
expect_cause not-called ./uncalled
expect_cause no-blas --no-blas ./product
expect_cause not-linked ./other
expect_cause spelling ./bare
expect_cause unknown ./abrupt
make_program killed 'int raise(); if (argc > 1) dgetrf_(); raise(9)' -llapack
expect_cause unknown bash -c './killed; true'
expect 0 '^tandem: note: .*did not reach' "${report[@]}" sh -c './uncalled; ./static; true'

# The parent waits for its child between two calls of its own.
make_program forking 'int fork(), wait(); a[0] = 1; dgetrf_(&one, &one, a, &one, pivots, &info);
    if (fork() > 0) wait(0);
    dgetrf_(&one, &one, a, &one, pivots, &info)' -llapack
expect 0 'everything else' "${report[@]}" ./forking
expect 0 '^tandem: dgetrf .* thread=[0-9]+ end_ms=[0-9.]+$' "${report[@]}" sh -c './forking; cat "$TANDEM_LOG_FILE"'
first='tandem: dgemm path=gpu ms=2 thread=7 end_ms=50'
expect 0 'calls overlap' "${report[@]}" "${forger[@]}" "$first" 'tandem: dgemm path=gpu ms=2 thread=8 end_ms=51'
expect 0 'everything else' "${report[@]}" "${forger[@]}" "$first" 'tandem: dgemm path=gpu ms=2 thread=8 end_ms=53'
expect 0 'everything else' "${report[@]}" "${forger[@]}" "$first" 'tandem: dgemm path=gpu ms=2 thread=7 end_ms=51'

# The fork is blamed only for calls that the GPU would have taken.
make_program worker 'int fork(), wait(); for (int i = 0; i < n; ++i) a[i * n + i] = 1;
    dgetrf_(&n, &n, a, &n, pivots, &info);
    if (fork() > 0) return wait(0) < 0;
    dgetrf_(&n, &n, a, &n, pivots, &info), dgetrf_(&one, &one, a, &one, pivots, &info)' -llapack
expect 0 ' 1 .* forked +m=200 n=200$' env TANDEM_BACKEND=sim TANDEM_MIN_SIZE=100 "${report[@]}" ./worker
expect 0 ' 1 .* small +m=1 n=1$' env TANDEM_BACKEND=sim TANDEM_MIN_SIZE=100 "${report[@]}" ./worker
expect 0 ' 2 .* no-device ' env TANDEM_BACKEND=cuda CUDA_VISIBLE_DEVICES= TANDEM_MIN_SIZE=100 "${report[@]}" ./worker
