#!/usr/bin/env bash
# Usage: complete.sh LIBRARY_DIR CPP_TESTS
# Checks that no routine of tandem.h is missing from any interface, in any precision.
# shellcheck source=testing/integration/interfaces/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
libraries=$1
headers=$source_dir/include/tandem

imported() { nm --dynamic --undefined-only --format=just-symbols "$1" | sed 's/@.*//'; }

grep -ohE '\btandem_[a-z0-9_]+\(' "$headers/tandem.h" "$headers"/c/*.h | tr -d '(' | sort -u >tandem.h
exported "$libraries/libtandem.so" >libtandem
exported "$libraries/libtandem_lapack.so" >libtandem_lapack
exported "$libraries/libtandem_magma.so" >libtandem_magma
imported "$2" >tandem.hpp
"${CC:-cc}" -E -DTANDEM_MAGMA_WITHOUT_CUDA_HEADERS "$headers/magma/magma_v2.h" | grep -oE '\bmagma\w+' >magma_v2.h
interfaces=(tandem.h tandem.hpp)
if [[ -e $libraries/libtandem_fortran.so ]]; then
    imported "$libraries/libtandem_fortran.so" >fortran
    interfaces+=(fortran)
else
    echo "The Fortran module is skipped, because it was not built."
fi

missing=0
need() {
    local place=$1 name
    shift
    for name in "$@"; do
        if ! grep -qxF "$name" "$place"; then
            echo "$place lacks $name"
            missing=$((missing + 1))
        fi
    done
}
need_everywhere() { for place in "${interfaces[@]}"; do need "$place" "$@"; done; }
need_in_magma() { need magma_v2.h "$@" && need libtandem_magma "$@"; }

precisions() {
    local complex=${1/#sy/he}
    complex=${complex/#sp/hp}
    echo "s$1 d$1 c${complex/#or/un} z${complex/#or/un}"
    case $1 in sytr[fsi]* | sysv* | sycon*) echo "c$1 z$1" ;; esac # complex symmetric
}

# A typed function's stem is its name in double precision, known by its twin in single precision.
stems=$(sed -n 's/^tandem_d//p' tandem.h | grep -xFf <(sed -n 's/^tandem_s//p' tandem.h))
grep -qx getrf <<<"$stems" || fail "tandem.h was not understood"

mapfile -t declared <tandem.h
need libtandem "${declared[@]}"
for stem in $stems; do
    for name in $(precisions "$stem"); do
        need_everywhere "tandem_$name"
        case $name in
            ?setmatrix | ?getmatrix) need magma_v2.h "magma_$name" ;;
            *mv_gpu | ?gemvt_gpu | ?transpose_gpu) need_in_magma "magmablas_${name%_gpu}" ;;
            ?laswp_gpu) ;; # MAGMA's works on a transposed matrix, with pivots on the host
            ?geev) need_in_magma "magma_$name" ;;
            # MAGMA has none of these.
            ?geevx* | ?gees* | ?gebal* | ?gehrd_gpu | ???ghr_gpu | ?hseqr* | ?trevc*) ;;
            ?getr[si] | ?potrs | ?trtrs* | ?geqrs | ???[eg]v | ???ev_gpu | ???gv*_gpu | ?syev[rx]* | ?sygvx) ;;
            ?gesdd_gpu | ?gesvd_gpu | ?gels[dsy]* | ???[gm]lq_gpu | ???con*) ;;
            ?stedc) need_in_magma "magma_${name%c}x" ;;
            ?stedc_gpu | ?orgtr* | ?ungtr* | ?[sh]p[eg]v*) ;;
            [cz]sy* | ?sytr[si] | ?hetr[si] | ?sytri_gpu | ?hetri_gpu | ?sysv_gpu | ?hesv_gpu) ;;
            *) need_in_magma "magma_$name" ;;
        esac
        case $stem in
            ?etmatrix | laswp_gpu | *mv_gpu | gemvt_gpu | transpose_gpu) ;;
            *_gpu) need tandem.h "tandem_${name%_gpu}" ;;
            *)
                need tandem.h "tandem_${name}_gpu"
                need libtandem_lapack {,scipy_}"$name"{_,_64_}
                # LAPACKE has no geqrs.
                if [[ $stem != geqrs ]]; then need libtandem_lapack "LAPACKE_$name"{,_work}{,_64,64_}; fi
                ;;
        esac
    done
done
((missing == 0)) || fail "$missing names are missing"
