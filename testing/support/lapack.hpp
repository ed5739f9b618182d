// The reference by element type: lapack::getrf<double> is LAPACKE_dgetrf. Real names stand for the complex ones too.
#pragma once

#include <complex>

#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

#include "support/api.hpp"

namespace tandem::support::lapack {

#define TANDEM_BY_TYPE(real_name, complex_name) \
    template <Scalar T>                         \
    inline constexpr auto real_name =           \
        pick<T>(LAPACKE_s##real_name, LAPACKE_d##real_name, LAPACKE_c##complex_name, LAPACKE_z##complex_name);

TANDEM_BY_TYPE(getrf, getrf)
TANDEM_BY_TYPE(getrf2, getrf2)
TANDEM_BY_TYPE(getrs, getrs)
TANDEM_BY_TYPE(gesv, gesv)
TANDEM_BY_TYPE(geqrf, geqrf)
TANDEM_BY_TYPE(orgqr, ungqr)
TANDEM_BY_TYPE(ormqr, unmqr)
TANDEM_BY_TYPE(gelqf, gelqf)
TANDEM_BY_TYPE(orglq, unglq)
TANDEM_BY_TYPE(ormlq, unmlq)
TANDEM_BY_TYPE(trtrs, trtrs)
TANDEM_BY_TYPE(gels, gels)
TANDEM_BY_TYPE(syevd, heevd)
TANDEM_BY_TYPE(potrf, potrf)
TANDEM_BY_TYPE(syev, heev)
TANDEM_BY_TYPE(syevr, heevr)
TANDEM_BY_TYPE(syevx, heevx)
TANDEM_BY_TYPE(sygvd, hegvd)
TANDEM_BY_TYPE(sygv, hegv)
TANDEM_BY_TYPE(sygvx, hegvx)
TANDEM_BY_TYPE(stedc, stedc)
TANDEM_BY_TYPE(spevd, hpevd)
TANDEM_BY_TYPE(spev, hpev)
TANDEM_BY_TYPE(spevx, hpevx)
TANDEM_BY_TYPE(spgvd, hpgvd)
TANDEM_BY_TYPE(spgv, hpgv)
TANDEM_BY_TYPE(spgvx, hpgvx)
TANDEM_BY_TYPE(gecon, gecon)
TANDEM_BY_TYPE(pocon, pocon)
TANDEM_BY_TYPE(trcon, trcon)
TANDEM_BY_TYPE(gesdd, gesdd)
TANDEM_BY_TYPE(gesvd, gesvd)
TANDEM_BY_TYPE(gelsd, gelsd)
TANDEM_BY_TYPE(gelss, gelss)
TANDEM_BY_TYPE(geev, geev)
TANDEM_BY_TYPE(gees, gees)
TANDEM_BY_TYPE(gebal, gebal)
TANDEM_BY_TYPE(gehrd, gehrd)
TANDEM_BY_TYPE(orghr, unghr)
TANDEM_BY_TYPE(hseqr, hseqr)
TANDEM_BY_TYPE(trevc, trevc)
TANDEM_BY_TYPE(gebak, gebak)
TANDEM_BY_TYPE(ormhr, unmhr)

// These neither allocate (in column-major layout) nor scan for NaN.
TANDEM_BY_TYPE(getrf_work, getrf_work)
TANDEM_BY_TYPE(gesv_work, gesv_work)
TANDEM_BY_TYPE(getrs_work, getrs_work)
TANDEM_BY_TYPE(getri_work, getri_work)
TANDEM_BY_TYPE(potrf_work, potrf_work)
TANDEM_BY_TYPE(potrs_work, potrs_work)
TANDEM_BY_TYPE(posv_work, posv_work)
TANDEM_BY_TYPE(potri_work, potri_work)
TANDEM_BY_TYPE(orgqr_work, ungqr_work)
TANDEM_BY_TYPE(gels_work, gels_work)
TANDEM_BY_TYPE(geqrf_work, geqrf_work)
TANDEM_BY_TYPE(ormqr_work, unmqr_work)
TANDEM_BY_TYPE(gelqf_work, gelqf_work)
TANDEM_BY_TYPE(orglq_work, unglq_work)
TANDEM_BY_TYPE(ormlq_work, unmlq_work)
TANDEM_BY_TYPE(trtri_work, trtri_work)
TANDEM_BY_TYPE(trtrs_work, trtrs_work)
TANDEM_BY_TYPE(gecon_work, gecon_work)
TANDEM_BY_TYPE(pocon_work, pocon_work)
TANDEM_BY_TYPE(trcon_work, trcon_work)
TANDEM_BY_TYPE(geqp3_work, geqp3_work)
TANDEM_BY_TYPE(gelsy_work, gelsy_work)
TANDEM_BY_TYPE(sygst_work, hegst_work)
TANDEM_BY_TYPE(sytrd_work, hetrd_work)
TANDEM_BY_TYPE(orgtr_work, ungtr_work)
TANDEM_BY_TYPE(ormtr_work, unmtr_work)
TANDEM_BY_TYPE(laswp_work, laswp_work)
TANDEM_BY_TYPE(syevd_work, heevd_work)  // the complex ones take rwork and lrwork too

#undef TANDEM_BY_TYPE

}  // namespace tandem::support::lapack
