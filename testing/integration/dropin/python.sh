#!/usr/bin/env bash
# Usage: python.sh sim|gpu TANDEM_PROGRAM PYTHON [ENVIRONMENT]
# Runs the suites of numpy.linalg and scipy.linalg without and with the drop-in: every test must end the same way.
# One that its authors expect to fail, and allow to pass, may do either.
# With ENVIRONMENT, the packages are wheels, installed into a virtual environment in that folder.
# shellcheck source=testing/integration/dropin/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
python=$1
export PYTHONDONTWRITEBYTECODE=1

# Some of these tests turn on the last bits. The simulator's CPU panels round as the product's do, and its stand-ins for
# the GPU's panels do not.
if [[ $device == sim ]]; then export TANDEM_PANEL=${TANDEM_PANEL:-cpu}; fi

if (($# > 1)); then
    "$python" -m venv "$2"
    python=$2/bin/python
    "$python" -m pip install --quiet --only-binary :all: numpy scipy pytest hypothesis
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
    echo "$outcomes Tandem: $(tail -n 1 "$outcomes.log")"
}

run without &
run with with_tandem
wait
(($(grep -c PASSED without) > 1000)) || { tail -n 30 without.log && fail "the suites did not run"; }
diff without with || {
    grep -A 40 '= FAILURES =' with.log
    fail "the outcomes differ"
}
check_paths {s,d,c,z}{getr{f,s,i},potrf,trtr{i,s},geqrf} {d,z}{gesv,potrs,gels} {dor,zun}{g,m}qr {{s,d}sy,{c,z}he}{ev{,d,r,x},gv{d,x}} dsygv
