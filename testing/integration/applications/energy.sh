#!/usr/bin/env bash
# Usage: energy.sh sim|gpu TANDEM_PROGRAM xtb|espresso|elk|cp2k
# Has the code solve a small input, alone and under Tandem, and compares the two energies.
inputs=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=testing/integration/cluster/common.sh
source "$inputs/../cluster/common.sh"
export OMP_NUM_THREADS=1

water() { awk -v side="$1" -f "$inputs/water.awk" >water.xyz; }

# Each code has a `solve`, whose arguments go before the program. After `converged`, the line that matches `total` holds
# the energy. The tolerance is the code's own threshold of convergence, or a change in the last digit if it prints fewer.
case $1 in
    xtb)
        needs=(/usr/bin/xtb)
        water 3
        solve() { "$@" xtb water.xyz --acc 0.01 --norestart --grad; }
        converged='convergence criteria satisfied' total='TOTAL ENERGY' tolerance=1e-8
        routines=(dsygvd dgemm dpotrf dsysv)
        ;;
    espresso)
        needs=(/usr/bin/pw.x /usr/share/espresso/pseudo/Si.pz-vbc.UPF)
        solve() { on_ranks 1 "$@" pw.x -in "$inputs/silicon.in"; }
        converged='End of self-consistent calculation' total='^! +total energy' tolerance=1.5e-8
        routines=(zhegv zhegvx zgemm)
        ;;
    elk)
        needs=(/usr/bin/elk-lapw)
        cp "$inputs/elk.in" .
        solve() { on_ranks 1 "$@" elk-lapw && cat INFO.OUT; }
        converged='Convergence targets achieved' total='^ total energy' tolerance=1e-6
        routines=(zhegvx zgemm dgesv)
        ;;
    cp2k)
        needs=(/usr/bin/cp2k.psmp)
        water 2
        solve() { on_ranks 4 "$@" cp2k.psmp -i "$inputs/water.inp"; }
        converged='SCF run converged' total='^ ENERGY\| Total' tolerance=1e-8
        routines=(pdsyevd dgemm dtrsm)
        ;;
    *) fail "'$1' is not xtb, espresso, elk or cp2k" ;;
esac
for file in "${needs[@]}"; do [[ -e $file ]] || skip "$file is not installed"; done

energy() {
    solve "$@" >output 2>&1 || { cat output >&2 && fail "the program stopped"; }
    sed -n "/$converged/,\$p" output | grep -E "$total" | grep -oE -- '-[0-9]+\.[0-9]+' ||
        { cat output >&2 && fail "the program did not converge"; }
}

alone=$(energy)
offloaded=$(energy "$tandem" run --blas --)
echo "The energy is $alone alone, and $offloaded under Tandem."
awk "BEGIN { exit !(($alone - ($offloaded)) ^ 2 <= $tolerance ^ 2) }" || fail "they differ by more than $tolerance"
check_paths "${routines[@]}"
