// Between MAGMA's types and results and the C API's.
#pragma once

#include <magma_v2.h>
#include <tandem/tandem.h>

#include <complex>

struct magma_queue {
    magma_device_t device;
    CUstream_st* stream;
};

namespace tandem::magma {

// A scalar or a pointer as the C API types it.
template <class T>
T native(T value) {
    return value;
}

#define TANDEM_NATIVE_COMPLEX(Theirs, Ours)                                           \
    inline Ours native(Theirs value) { return {value.x, value.y}; }                   \
    inline Ours* native(Theirs* pointer) { return reinterpret_cast<Ours*>(pointer); } \
    inline const Ours* native(const Theirs* pointer) { return reinterpret_cast<const Ours*>(pointer); }
TANDEM_NATIVE_COMPLEX(magmaFloatComplex, std::complex<float>)
TANDEM_NATIVE_COMPLEX(magmaDoubleComplex, std::complex<double>)
#undef TANDEM_NATIVE_COMPLEX

inline char native(magma_trans_t trans) { return lapacke_trans_const(trans); }
inline char native(magma_uplo_t uplo) { return lapacke_uplo_const(uplo); }
inline char native(magma_diag_t diag) { return diag == MagmaUnit ? 'U' : diag == MagmaNonUnit ? 'N' : '?'; }
inline char native(magma_vec_t job) { return lapacke_vec_const(job); }
inline char native(magma_side_t side) { return lapacke_side_const(side); }
inline char native(magma_range_t range) { return lapacke_range_const(range); }
inline CUstream_st* native(magma_queue_t queue) { return magma_queue_get_cuda_stream(queue); }

// The queue of the drivers, which take none.
inline constexpr magma_queue_t default_queue = nullptr;

template <class Function, class... Arguments>
int call(Function function, Arguments... arguments) {
    return function(native(arguments)...);
}

inline bool is_bad_argument(int result) { return result < 0 && result > TANDEM_ERROR_NO_DEVICE; }

// The result of a C function that takes a layout first, as if it did not.
inline int without_layout(int result) { return is_bad_argument(result) ? result + 1 : result; }

// A C function's result as MAGMA's info. A failure is also reported on stderr, since many routines return nothing.
magma_int_t report(const char* routine, int result);

inline magma_int_t report(const char* routine, int result, magma_int_t* info) {
    return *info = report(routine, result);
}

}  // namespace tandem::magma
