#include "host/nonsymmetric.hpp"

#include <tuple>
#include <utility>

#include "host/finite.hpp"
#include "host/row_major.hpp"
#include "host/workspace.hpp"

namespace tandem::host::path {
namespace {

template <Scalar T>
char job_for(Operand<T> vectors) {
    return vectors.rows > 0 ? 'V' : 'N';
}

// While it lives, function() stands for the caller's `select`, and returns a LOGICAL that is right in either width.
// Fortran's has no other values than 0 and 1.
template <Scalar T>
class Selection {
public:
    explicit Selection(SelectFunction<T> select) : outer_(std::exchange(current, select)) {}
    Selection(const Selection&) = delete;
    Selection& operator=(const Selection&) = delete;
    ~Selection() { current = outer_; }

    template <typename... Parts>
    const void* function() const {
        return reinterpret_cast<const void*>(+[](Parts... w) -> Index { return current(w...) != 0 ? 1 : 0; });
    }

private:
    static inline thread_local SelectFunction<T> current = nullptr;
    SelectFunction<T> outer_;
};

}  // namespace

template <Scalar T>
int geev(const Lapack& lapack, const GeevProblem<T>& problem) {
    const Index n = problem.a.rows;
    if (!is_finite(problem.a.storage())) {
        if (problem.is_expert) {
            fill_with_nan(problem.balancing, n);
            *problem.norm = std::numeric_limits<Real<T>>::quiet_NaN();
        }
        return fill_with_nan<T>(problem.values, n);
    }
    const ColumnMajor a(problem.a);
    const ColumnMajor left(problem.left);
    const ColumnMajor right(problem.right);
    const char jobvl = job_for(problem.left);
    const char jobvr = job_for(problem.right);
    const WorkspaceSizes least = least_workspace(problem);
    WideBounds bounds;
    const auto call = [&](auto*... w) {
        if (!problem.is_expert) {
            return call_with_workspace<T>(lapack, symbols::geev, least, jobvl, jobvr, n, a.data(), a.ld(), w...,
                                          left.data(), left.ld(), right.data(), right.ld());
        }
        return call_with_workspace<T>(lapack, symbols::geevx, least, problem.balance, jobvl, jobvr,
                                      problem.conditions.sense, n, a.data(), a.ld(), w..., left.data(), left.ld(),
                                      right.data(), right.ld(), &bounds.ilo, &bounds.ihi, problem.balancing.scale,
                                      problem.norm, problem.conditions.of_values, problem.conditions.of_vectors);
    };
    const int info = std::apply(call, problem.values);
    left.write_back();
    right.write_back();
    if (problem.is_expert) {
        a.write_back();
        problem.balancing.set_active(bounds.active());
    }
    return info;
}

template <Scalar T>
int gees(const Lapack& lapack, const GeesProblem<T>& problem) {
    const Index n = problem.a.rows;
    if (!is_finite(problem.a.storage())) return *problem.selected = 0, fill_with_nan<T>(problem.values, n);
    const ColumnMajor a(problem.a);
    const ColumnMajor vectors(problem.vectors);
    const Selection<T> selection(problem.select);
    const char jobvs = job_for(problem.vectors);
    const char sort = problem.select != nullptr ? 'S' : 'N';
    const WorkspaceSizes least = least_workspace(problem);
    Index selected = 0;
    const auto call = [&](auto*... w) {
        const void* const select = selection.template function<decltype(w)...>();
        if (!problem.is_expert) {
            return call_with_workspace<T>(lapack, symbols::gees, least, jobvs, sort, select, n, a.data(), a.ld(),
                                          &selected, w..., vectors.data(), vectors.ld());
        }
        return call_with_workspace<T>(lapack, symbols::geesx, least, jobvs, sort, select, problem.conditions.sense, n,
                                      a.data(), a.ld(), &selected, w..., vectors.data(), vectors.ld(),
                                      problem.conditions.of_values, problem.conditions.of_vectors);
    };
    const int info = std::apply(call, problem.values);
    a.write_back();
    vectors.write_back();
    *problem.selected = static_cast<std::int32_t>(selected);
    return info;
}

#define INSTANTIATE(T)                                       \
    template int geev(const Lapack&, const GeevProblem<T>&); \
    template int gees(const Lapack&, const GeesProblem<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host::path
