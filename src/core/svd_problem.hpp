#pragma once

#include <algorithm>

#include "core/operand.hpp"
#include "core/svd_method.hpp"

namespace tandem {

// Which singular vectors of one side are wanted. The values are gesvd's letters.
enum class SvdJob : char { none = 'N', thin = 'S', all = 'A', overwrite = 'O' };

// What gesdd or gesvd was asked.
template <Scalar T>
struct SvdProblem {
    SvdMethod method = SvdMethod::divide_and_conquer;
    SvdJob left_job = SvdJob::none;
    SvdJob right_job = SvdJob::none;
    Operand<T> a;
    Real<T>* values = nullptr;
    Operand<T> u;  // empty unless the job is thin or all, as is vt
    Operand<T> vt;
    Real<T>* superb = nullptr;  // may be null

    Index order() const { return std::min(a.rows, a.cols); }
    bool overwrites() const { return left_job == SvdJob::overwrite || right_job == SvdJob::overwrite; }

    // Wherever U and V^H go.
    Operand<T> left() const { return left_job == SvdJob::overwrite ? a({0, a.rows}, {0, order()}) : u; }
    Operand<T> right() const { return right_job == SvdJob::overwrite ? a({0, order()}, {0, a.cols}) : vt; }
};

// What gelsd or gelss was asked.
template <Scalar T>
struct FitProblem {
    SvdMethod method = SvdMethod::divide_and_conquer;
    Operand<T> a;
    Operand<T> b;
    Real<T>* values = nullptr;
    Real<T> rcond = 0;
    std::int32_t* rank = nullptr;  // in host memory

    Index order() const { return std::min(a.rows, a.cols); }
};

}  // namespace tandem
