// Symmetric and Hermitian indefinite matrices: their routines by type and form, and their test ratio.
#pragma once

#include "core/symmetric_form.hpp"
#include "support/generate.hpp"
#include "support/identities.hpp"
#include "support/lapack.hpp"

namespace tandem::support {

// api::sytrf<T>(form) is tandem_zsytrf or tandem_zhetrf, for example.
#define TANDEM_BY_FORM(prefix, stem)                                                                                 \
    template <Scalar T>                                                                                              \
    auto sy##stem(SymmetricForm form) {                                                                              \
        return form.hermitian ? pick<T>(prefix##ssy##stem, prefix##dsy##stem, prefix##che##stem, prefix##zhe##stem)  \
                              : pick<T>(prefix##ssy##stem, prefix##dsy##stem, prefix##csy##stem, prefix##zsy##stem); \
    }

namespace api {
TANDEM_BY_FORM(tandem_, trf)
TANDEM_BY_FORM(tandem_, trs)
TANDEM_BY_FORM(tandem_, sv)
TANDEM_BY_FORM(tandem_, tri)
TANDEM_BY_FORM(tandem_, con)
TANDEM_BY_FORM(tandem_, trf_gpu)
TANDEM_BY_FORM(tandem_, trs_gpu)
TANDEM_BY_FORM(tandem_, sv_gpu)
TANDEM_BY_FORM(tandem_, tri_gpu)
TANDEM_BY_FORM(tandem_, con_gpu)
}  // namespace api

namespace lapack {
TANDEM_BY_FORM(LAPACKE_, con)
TANDEM_BY_FORM(LAPACKE_, trf_work)
TANDEM_BY_FORM(LAPACKE_, trs_work)
TANDEM_BY_FORM(LAPACKE_, sv_work)
TANDEM_BY_FORM(LAPACKE_, tri_work)
TANDEM_BY_FORM(LAPACKE_, con_work)
}  // namespace lapack

#undef TANDEM_BY_FORM

// Both triangles, and for a complex type both symmetries.
template <Scalar T>
std::vector<SymmetricForm> symmetric_forms() {
    std::vector<SymmetricForm> forms{{Part::lower, false}, {Part::upper, false}};
    if (is_complex<T>) forms.insert(forms.end(), {{Part::lower, true}, {Part::upper, true}});
    return forms;
}

// The whole matrix that A's triangle stands for.
template <Scalar T>
Dense<T> completed(SymmetricForm form, Dense<T> a);

// A complex symmetric one is a Hermitian one's triangle, with its diagonal turned off the real axis.
template <Scalar T>
Dense<T> generate_symmetric(SymmetricForm form, Index n, Recipe recipe = {});

// |A - L D L^T| / (n |A| eps), for a whole matrix A of moderate scale and sytrf's or hetrf's output.
template <Scalar T>
double indefinite_ratio(SymmetricForm form, const Dense<T>& a, const Dense<T>& factors, std::span<const Pivot> pivots);

}  // namespace tandem::support
