#!/usr/bin/env bash
# Usage: python.sh sim|gpu TANDEM_PROGRAM PYTHON [ENVIRONMENT]
# Runs the suites of numpy.linalg and scipy.linalg without the drop-in, and with it for each placement of the panels.
# Every test must end the same way, except those in last_bits.txt. One that its authors expect to fail, and allow to
# pass, may do either.
# With ENVIRONMENT, the packages are wheels, installed into a virtual environment in that folder.
script=$(realpath "${BASH_SOURCE[0]}")
# shellcheck source=testing/integration/dropin/common.sh
source "$(dirname "$script")/common.sh"
python=$1
export PYTHONDONTWRITEBYTECODE=1

here=$(dirname "$script")

if (($# > 1)); then
    "$python" -m venv "$2"
    python=$2/bin/python
    "$python" -m pip install --quiet --only-binary :all: --requirement "$here/requirements.txt"
fi
"$python" -c 'import hypothesis, numpy, pytest, scipy; print("NumPy", numpy.__version__, "SciPy", scipy.__version__)' ||
    skip "$python lacks NumPy, SciPy, pytest or Hypothesis"

# Leaves each test's outcome in the named file. As numpy.test() does, leaves out the tests that are marked as slow.
run() {
    local outcomes=$1
    shift
    "$@" "$python" -m pytest --pyargs numpy.linalg scipy.linalg -m 'not slow' -p no:cacheprovider -v --tb=line \
        -W ignore::pytest.PytestUnknownMarkWarning >"$outcomes.log" 2>&1 || true
    sed -nE 's/ 0x[0-9a-f]+//g; s/ XPASS\b/ XFAIL/; s/^(\S*::.* (PASSED|FAILED|ERROR|SKIPPED|XFAIL))\b.*/\1/p' "$outcomes.log" |
        sort >"$outcomes"
    echo "$outcomes: $(tail -n 1 "$outcomes.log")"
}

judged() { grep -vFf <(grep '^[^# ]' "$here/last_bits.txt") "$1"; }

run without &
TANDEM_PANEL=cpu run cpu_panels with_tandem env -u TANDEM_PYTHON_STARTUP # NumPy keeps its own loops
TANDEM_PANEL=gpu run gpu_panels with_tandem
wait
(($(grep -c PASSED without) > 1000)) || { tail -n 30 without.log && fail "the suites did not run"; }
status=0
for outcomes in {cpu,gpu}_panels; do
    diff without "$outcomes" || true
    if cmp -s <(judged without) <(judged "$outcomes"); then continue; fi
    sed -n '/= FAILURES =/,/= warnings summary =/p' "$outcomes.log"
    status=1
done
((status == 0)) || fail "the outcomes differ"
check_paths {s,d,c,z}{getr{f,s,i},potrf,trtrs,geqrf,ges{dd,vd},gels{d,s}} {d,z}{gesv,potrs,gels} dtrtri \
    {d,z}{gecon,geqp3,gelsy,geev,gees,gehrd} {dor,zun}ghr \
    {{s,d,c,z}sy,{c,z}he}{trf,con} \
    {dor,zun}{g,m}qr {{s,d}sy,{c,z}he}{ev{,d,r,x},gv{d,x},gst,trd} dsygv
