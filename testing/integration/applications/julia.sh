#!/usr/bin/env bash
# Usage: julia.sh sim|gpu TANDEM_PROGRAM MODULE_DIR PREFIX
# Julia comes from conda-forge, and is kept in PREFIX.
script=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/linear_algebra.jl
# shellcheck source=testing/integration/dropin/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../dropin/common.sh"
modules=$1
prefix=$2

if [[ ! -x $prefix/bin/julia ]]; then
    command -v micromamba >/dev/null || skip "micromamba is not installed"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge julia
fi
export JULIA_DEPOT_PATH=$scratch/depot: TANDEM_LOG_FILE=$scratch/calls
julia=("$prefix/bin/julia" --startup-file=no --optimize=0)

echo "Julia alone"
"${julia[@]}" "$script" >alone
[[ ! -e calls ]] || fail "Tandem was loaded"

echo "Every call is offloaded"
"$tandem" run -- "${julia[@]}" --load "$modules/Tandem.jl" "$script" >offloaded
check_paths {d,z}{gemm,trsm,getrf,getrs,getri,potrf,potrs,geqp3,gesdd} {dsy,zhe}{rk,trf,evr,gvd}

echo "Every call is declined, and gets the bits of Julia's own OpenBLAS"
rm calls
TANDEM_OFFLOAD=never JULIA_LOAD_PATH=$modules: "${julia[@]}" --eval 'using Tandem; include(ARGS[1])' "$script" >declined
diff alone declined || fail "the results differ"
grep -q '^tandem: dgemm .* path=host' calls || fail "the calls did not pass through Tandem"

echo "A forward made by hand does not lead back to Tandem, even if another library imports the trampoline's name"
echo 'void dgemm_64_(void); void importer(void) { dgemm_64_(); }' |
    cc -x c -shared -fPIC - -o libimporter.so -L"$prefix/lib/julia" -lblastrampoline -Wl,-rpath,"$prefix/lib/julia"
TANDEM_OFFLOAD=never "${julia[@]}" --eval 'using LinearAlgebra, Libdl; dlopen("./libimporter.so")
    BLAS.lbt_set_forward("dgemm_", dlsym(dlopen(ARGS[1]), "dgemm_64_"), :ilp64)
    @assert ones(9, 9) * ones(9, 9) == fill(9, 9, 9)' "$modules/../libtandem_blas.so"
