#!/usr/bin/env bash
# Usage: displaced.sh TANDEM_PROGRAM SOLVE_EXAMPLE
# Programs whose LAPACK is not a whole one: a call that Tandem declines must reach it, and any other must be right.
# shellcheck source=testing/integration/interfaces/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../interfaces/common.sh"
here=$source_dir/testing/integration/dropin
tandem=$1 solve=$2
export OPENBLAS_NUM_THREADS=1
own="^right, by the program's LAPACK$"

for bits in 32 64; do
    mkdir $bits
    "$CC" -DINTEGER=int${bits}_t -shared -fPIC "$here/small_lapack.c" -o $bits/libsmall$bits.so
    "$CC" -DINTEGER=int${bits}_t "$here/small_lapack_user.c" -L$bits -lsmall$bits -lm -Wl,-rpath,"$PWD/$bits" -o $bits/user
    run=("$tandem" run -- "$bits/user")

    for order in 2 200; do
        expect 0 "$own" "${run[@]}" $order
        expect 0 "$own" env TANDEM_OFFLOAD=never "${run[@]}" $order
        expect 0 "$own" env TANDEM_MIN_SIZE=1 CUDA_VISIBLE_DEVICES=-1 "${run[@]}" $order
    done
    for panel in cpu gpu; do
        expect 0 '^right, by another$' env TANDEM_BACKEND=sim TANDEM_OFFLOAD=always TANDEM_PANEL=$panel "${run[@]}" 50
    done
    expect 0 '^right, by another$' env TANDEM_HOST_LAPACK=libopenblas.so.0 "$tandem" run -- 32/user 50
done

"$CC" "$here/small_lapack_edges.c" -L32 -lsmall32 -Wl,-rpath,"$PWD/32" -o edges
offloaded_inverse=(env TANDEM_BACKEND=sim TANDEM_TUNE=dgetri.min_size=1 TANDEM_LOG=1 "$tandem" run -- ./edges)
expect 0 'dgetri .* path=gpu' "${offloaded_inverse[@]}"
expect 0 '^inverse 0.25, work 2$' "${offloaded_inverse[@]}"

# make_module NAME BITS FLAG...: a library over the LAPACK of that width.
make_module() { "$CC" -shared -fPIC -o "$1" -Wl,--no-as-needed,-rpath,"$PWD:$PWD/$2" -L. -L"$2" "${@:3}" -lsmall"$2"; }
"$CC" "$here/plugin_host.c" -ldl -o host
"$CC" -shared -fPIC "$here/plugin.c" -o libunlinked.so
for bits in 32 64; do
    make_module plain$bits.so $bits "$here/plugin.c"
    make_module tail$bits.so $bits "$here/plugin.c" -O2
    make_module indirect$bits.so $bits -lunlinked
done
for kind in plain tail indirect; do
    for setting in TANDEM_OFFLOAD={auto,always}; do
        host=(env TANDEM_BACKEND=sim TANDEM_PANEL=gpu "$setting" "$tandem" run --blas -- ./host)
        expect 0 '^right$' "${host[@]}" 0 64/libsmall64.so 32 ./${kind}32.so
        expect 0 '^right$' "${host[@]}" 0 32/libsmall32.so 64 ./${kind}64.so
        expect 0 '^right$' "${host[@]}" 32 ./${kind}32.so 64 ./${kind}64.so 32 ./${kind}32.so 64 ./${kind}64.so
    done
done

if ! ldconfig -p | grep -q libopenblas64.so.0; then echo "Skipped in part: there is no libopenblas64." && exit 77; fi
"$CC" -shared -fPIC "$here/trampoline.c" -ldl -o libtrampoline.so
LD_PRELOAD=./libtrampoline.so TANDEM_OFFLOAD=never "$solve" 2>complaints || fail "the system was not solved"
[[ ! -s complaints ]] || fail "a stub was called: $(cat complaints)"
expect 0 'libtrampoline' env LD_PRELOAD=./libtrampoline.so "$tandem" info
