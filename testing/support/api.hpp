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
TANDEM_BY_TYPE(getrf_gpu, getrf_gpu)
TANDEM_BY_TYPE(getrs_gpu, getrs_gpu)
TANDEM_BY_TYPE(gesv_gpu, gesv_gpu)
TANDEM_BY_TYPE(geqrf_gpu, geqrf_gpu)
TANDEM_BY_TYPE(geqrs_gpu, geqrs_gpu)
TANDEM_BY_TYPE(syevd_gpu, heevd_gpu)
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
