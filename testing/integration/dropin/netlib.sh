#!/usr/bin/env bash
# Usage: netlib.sh sim|gpu TANDEM_PROGRAM s|d|c|z sample|all [FOLDER]
# Runs the paths of Netlib's LAPACK test programs that reach our exports, error exits included. A sample takes only
# some of the SVD's sizes, one round of the generalized problems, and no nonsymmetric matrix above order 20. FOLDER holds
# the programs and their inputs, as liblapack-test installs them, and the reference LAPACK, which serves as the host.
# shellcheck source=testing/integration/dropin/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
x=$1
extent=$2
folder=${3:-/usr/lib/$(uname -m)-linux-gnu/lapack}
[[ -x $folder/xlintst$x ]] || skip "liblapack-test is not installed"
export LD_LIBRARY_PATH=$folder${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
ulimit -s "$(ulimit -Hs)" # xeigtstz keeps its arrays on the stack

# trevc's selected vectors come from the host, and so lack the bits of the device's. The programs remark on that, and pass.
complaints() {
    grep -iE 'fail|seed=|test\(|error code|illegal|not detected|\*\*\*|returned info' |
        grep -vE 'Selected \w+ Eigenvectors from .TREVC do not match' |
        grep -vE "${ignored:-^$}" || true
}

# The programs exit with 0 whatever happens, so their output is the verdict. They also test routines that we leave to the
# host, and over some BLAS kernels one of those fails: a complaint counts unless it comes, digit for digit, without us too.
run() {
    local program=$1 groups=$2 input=$3
    with_tandem "$folder/$program" <"$input" >output || { cat output && fail "$program stopped"; }
    if [[ -n $(complaints <output) ]]; then
        diff <("$folder/$program" <"$input" | complaints) <(complaints <output) || fail "$program reports a failure"
        echo "The host's LAPACK gives this without Tandem too:" && complaints <output
    fi
    grep passed output
    (($(grep -c 'the threshold' output) >= groups)) || fail "$program ran too few tests"
    grep -q 'passed the tests of the error exits' output || [[ $input == sg.in ]] || fail "$program skipped the error exits"
}

# After the header, each line of the input names one path.
{ head -n 16 "$folder/${x}test.in" && grep -E '^[SDCZ](GE|PO|SY|HE|TR|QR|QP|LQ|LS) ' "$folder/${x}test.in"; } >linear.in
run "xlintst$x" 11 linear.in
for stages in 1 2; do TANDEM_EIG_STAGES=$stages run "xeigtst$x" 10 "$folder/sep.in"; done
run "xeigtst$x" 2 "$folder/se2.in"

# Line 4 says for how many of the host's block sizes the whole test is repeated.
if [[ $extent == all ]]; then repeats=3; else repeats=1; fi
sed "4s/^[0-9]*/$repeats/" "$folder/${x}sg.in" >sg.in
run "xeigtst$x" "$repeats" sg.in

# Lines 2 to 4 are the shapes, and lines 5 to 9 the host's block sizes, for each of which the whole test is repeated.
if [[ $extent == all ]]; then
    for panel in cpu gpu; do TANDEM_PANEL=$panel run "xeigtst$x" 10 "$folder/svd.in"; done
else
    { head -n 1 "$folder/svd.in" && printf '%s\n' 7 '0 1 2 3 10 16 30' '3 1 1 3 16 10 30' 1 3 2 0 2 &&
        tail -n +10 "$folder/svd.in"; } >svd.in
    run "xeigtst$x" 2 svd.in
fi

# Results 11 to 14 of nep.in judge the host's inverse iteration, which now and then fails for an eigenvalue that is right.
# At the larger orders below it did so 5 times in 60 rounds without Tandem, and twice with it. So they count only in the
# test as users run it: the standard input, with the default blocks.
inverse_iteration='result +1[1-4] is|HS: .* failed'
TANDEM_BLOCK_SIZE=auto run "xeigtst$x" 5 "$folder/nep.in"
ignored=$inverse_iteration run "xeigtst$x" 5 "$folder/nep.in"
run "xeigtst$x" 4 "$folder/${x}ed.in"
if [[ $extent == all ]]; then
    for input in nep.in "${x}ed.in"; do
        sed -E 's/^0 1 2 3 5 10 (16|20) /4 7 8 9 17 25 40 /' "$folder/$input" >larger.in
        for panel in cpu gpu; do
            ignored=$inverse_iteration TANDEM_PANEL=$panel run "xeigtst$x" 4 larger.in
        done
    done
fi

# Even LAPACK's own gebal has other factors than most of these files, so only the isolated eigenvalues are compared.
with_tandem "$folder/xeigtst$x" <"$folder/${x}bal.in" >output
grep -E 'examples where info is not 0 = +0$' output || { cat output && fail "gebal has a wrong info, ilo or ihi"; }

if [[ $x == [sd] ]]; then sy=sy or=or; else sy=he or=un; fi
check_paths "$x"{ge{ev,es}{,x},gebal,gehrd,"$or"ghr,hseqr,trevc} \
    "$x"{{ge,po,tr}con,geqp3,gelsy} "$x"{sy,"$sy"}{tr{f,s,i},sv,con} \
    "$x"{getr{f,s,i},gesv,potr{f,s,i},posv,trtr{i,s},ge{qr,lq}f,gels{,d,s},ges{dd,vd},"$or"{g,m}{qr,lq},"$sy"{ev{,d,r,x},gv{,d,x}}} \
    "$x"{"$sy"{gst,trd},stedc,"$or"gtr,"${sy:0:1}"p{ev,gv}{,d,x}} # ormtr is reached only in the error exits
