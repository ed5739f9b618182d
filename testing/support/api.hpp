// The C API by element type: api::getrf<double> is tandem_dgetrf. syevd and symv stand for heevd and hemv too.
#pragma once

#include <tandem/tandem.h>

#include <string>

#include "core/error.hpp"
#include "core/scalar.hpp"

namespace tandem::support {

// The argument for T's precision, out of four in LAPACK's order.
template <Scalar T>
constexpr auto pick([[maybe_unused]] auto s, [[maybe_unused]] auto d, [[maybe_unused]] auto c,
                    [[maybe_unused]] auto z) {
    if constexpr (precision_index<T> == 0) return s;
    if constexpr (precision_index<T> == 1) return d;
    if constexpr (precision_index<T> == 2) return c;
    if constexpr (precision_index<T> == 3) return z;
}

// Throws if a call to Tandem returned an error; otherwise gives back its info.
inline int require(int code, const char* call) {
    if (code < 0) throw Error(code, std::string(call) + ": " + tandem_last_error());
    return code;
}

namespace api {

#define TANDEM_BY_TYPE(real_name, complex_name) \
    template <Scalar T>                         \
    inline constexpr auto real_name =           \
        pick<T>(tandem_s##real_name, tandem_d##real_name, tandem_c##complex_name, tandem_z##complex_name);

TANDEM_BY_TYPE(getrf, getrf)
TANDEM_BY_TYPE(getrs, getrs)
TANDEM_BY_TYPE(gesv, gesv)
TANDEM_BY_TYPE(geqrf, geqrf)
TANDEM_BY_TYPE(geqrs, geqrs)
TANDEM_BY_TYPE(syevd, heevd)
TANDEM_BY_TYPE(getri, getri)
TANDEM_BY_TYPE(potrf, potrf)
TANDEM_BY_TYPE(potrs, potrs)
TANDEM_BY_TYPE(posv, posv)
TANDEM_BY_TYPE(potri, potri)
TANDEM_BY_TYPE(trtri, trtri)
TANDEM_BY_TYPE(trtrs, trtrs)
TANDEM_BY_TYPE(orgqr, ungqr)
TANDEM_BY_TYPE(ormqr, unmqr)
TANDEM_BY_TYPE(gels, gels)
TANDEM_BY_TYPE(gelqf, gelqf)
TANDEM_BY_TYPE(orglq, unglq)
TANDEM_BY_TYPE(ormlq, unmlq)
TANDEM_BY_TYPE(gelqf_gpu, gelqf_gpu)
TANDEM_BY_TYPE(orglq_gpu, unglq_gpu)
TANDEM_BY_TYPE(ormlq_gpu, unmlq_gpu)
TANDEM_BY_TYPE(syev, heev)
TANDEM_BY_TYPE(syevr, heevr)
TANDEM_BY_TYPE(syevx, heevx)
TANDEM_BY_TYPE(sygvd, hegvd)
TANDEM_BY_TYPE(sygv, hegv)
TANDEM_BY_TYPE(sygvx, hegvx)
TANDEM_BY_TYPE(getri_gpu, getri_gpu)
TANDEM_BY_TYPE(potrf_gpu, potrf_gpu)
TANDEM_BY_TYPE(potrs_gpu, potrs_gpu)
TANDEM_BY_TYPE(posv_gpu, posv_gpu)
TANDEM_BY_TYPE(potri_gpu, potri_gpu)
TANDEM_BY_TYPE(trtri_gpu, trtri_gpu)
TANDEM_BY_TYPE(trtrs_gpu, trtrs_gpu)
TANDEM_BY_TYPE(orgqr_gpu, ungqr_gpu)
TANDEM_BY_TYPE(ormqr_gpu, unmqr_gpu)
TANDEM_BY_TYPE(gels_gpu, gels_gpu)
TANDEM_BY_TYPE(syev_gpu, heev_gpu)
TANDEM_BY_TYPE(syevr_gpu, heevr_gpu)
TANDEM_BY_TYPE(syevx_gpu, heevx_gpu)
TANDEM_BY_TYPE(sygvd_gpu, hegvd_gpu)
TANDEM_BY_TYPE(sygv_gpu, hegv_gpu)
TANDEM_BY_TYPE(sygvx_gpu, hegvx_gpu)
TANDEM_BY_TYPE(getrf_gpu, getrf_gpu)
TANDEM_BY_TYPE(getrs_gpu, getrs_gpu)
TANDEM_BY_TYPE(gesv_gpu, gesv_gpu)
TANDEM_BY_TYPE(geqrf_gpu, geqrf_gpu)
TANDEM_BY_TYPE(geqrs_gpu, geqrs_gpu)
TANDEM_BY_TYPE(syevd_gpu, heevd_gpu)
TANDEM_BY_TYPE(gecon, gecon)
TANDEM_BY_TYPE(pocon, pocon)
TANDEM_BY_TYPE(trcon, trcon)
TANDEM_BY_TYPE(geqp3, geqp3)
TANDEM_BY_TYPE(gelsy, gelsy)
TANDEM_BY_TYPE(gecon_gpu, gecon_gpu)
TANDEM_BY_TYPE(pocon_gpu, pocon_gpu)
TANDEM_BY_TYPE(trcon_gpu, trcon_gpu)
TANDEM_BY_TYPE(geqp3_gpu, geqp3_gpu)
TANDEM_BY_TYPE(gelsy_gpu, gelsy_gpu)
TANDEM_BY_TYPE(gesdd, gesdd)
TANDEM_BY_TYPE(gesvd, gesvd)
TANDEM_BY_TYPE(gelsd, gelsd)
TANDEM_BY_TYPE(gelss, gelss)
TANDEM_BY_TYPE(gesdd_gpu, gesdd_gpu)
TANDEM_BY_TYPE(gesvd_gpu, gesvd_gpu)
TANDEM_BY_TYPE(gelsd_gpu, gelsd_gpu)
TANDEM_BY_TYPE(gelss_gpu, gelss_gpu)
TANDEM_BY_TYPE(sygst, hegst)
TANDEM_BY_TYPE(sytrd, hetrd)
TANDEM_BY_TYPE(stedc, stedc)
TANDEM_BY_TYPE(orgtr, ungtr)
TANDEM_BY_TYPE(ormtr, unmtr)
TANDEM_BY_TYPE(spevd, hpevd)
TANDEM_BY_TYPE(spev, hpev)
TANDEM_BY_TYPE(spevx, hpevx)
TANDEM_BY_TYPE(spgvd, hpgvd)
TANDEM_BY_TYPE(spgv, hpgv)
TANDEM_BY_TYPE(spgvx, hpgvx)
TANDEM_BY_TYPE(sygst_gpu, hegst_gpu)
TANDEM_BY_TYPE(sytrd_gpu, hetrd_gpu)
TANDEM_BY_TYPE(stedc_gpu, stedc_gpu)
TANDEM_BY_TYPE(orgtr_gpu, ungtr_gpu)
TANDEM_BY_TYPE(ormtr_gpu, unmtr_gpu)
TANDEM_BY_TYPE(spevd_gpu, hpevd_gpu)
TANDEM_BY_TYPE(spev_gpu, hpev_gpu)
TANDEM_BY_TYPE(spevx_gpu, hpevx_gpu)
TANDEM_BY_TYPE(spgvd_gpu, hpgvd_gpu)
TANDEM_BY_TYPE(spgv_gpu, hpgv_gpu)
TANDEM_BY_TYPE(spgvx_gpu, hpgvx_gpu)
TANDEM_BY_TYPE(geev, geev)
TANDEM_BY_TYPE(geevx, geevx)
TANDEM_BY_TYPE(gees, gees)
TANDEM_BY_TYPE(geesx, geesx)
TANDEM_BY_TYPE(gebal, gebal)
TANDEM_BY_TYPE(gehrd, gehrd)
TANDEM_BY_TYPE(orghr, unghr)
TANDEM_BY_TYPE(hseqr, hseqr)
TANDEM_BY_TYPE(trevc, trevc)
TANDEM_BY_TYPE(geev_gpu, geev_gpu)
TANDEM_BY_TYPE(geevx_gpu, geevx_gpu)
TANDEM_BY_TYPE(gees_gpu, gees_gpu)
TANDEM_BY_TYPE(geesx_gpu, geesx_gpu)
TANDEM_BY_TYPE(gebal_gpu, gebal_gpu)
TANDEM_BY_TYPE(gehrd_gpu, gehrd_gpu)
TANDEM_BY_TYPE(orghr_gpu, unghr_gpu)
TANDEM_BY_TYPE(hseqr_gpu, hseqr_gpu)
TANDEM_BY_TYPE(trevc_gpu, trevc_gpu)
TANDEM_BY_TYPE(gemv_gpu, gemv_gpu)
TANDEM_BY_TYPE(gemvt_gpu, gemvt_gpu)
TANDEM_BY_TYPE(symv_gpu, hemv_gpu)
TANDEM_BY_TYPE(laswp_gpu, laswp_gpu)
TANDEM_BY_TYPE(transpose_gpu, transpose_gpu)
TANDEM_BY_TYPE(setmatrix, setmatrix)
TANDEM_BY_TYPE(getmatrix, getmatrix)

#undef TANDEM_BY_TYPE

}  // namespace api
}  // namespace tandem::support
