#include <algorithm>
#include <vector>

#include "host/path.hpp"
#include "host/row_major.hpp"
#include "host/workspace.hpp"

namespace tandem::host::path {
namespace {

// jpvt in the routine's width, which goes in with the fixed columns and comes out with the order.
class Order {
public:
    Order(const Routine& routine, const Pivot* is_fixed, Index cols)
        : flags_(is_fixed, is_fixed + cols), room_(routine, cols) {
        room_.holding(flags_.data());
    }

    void* data() { return room_.for_output(flags_.data()); }

    void deliver(Pivot* jpvt) {
        room_.deliver(flags_.data(), std::ssize(flags_));
        std::ranges::copy(flags_, jpvt);
    }

private:
    std::vector<Pivot> flags_;
    IntegerRoom room_;
};

}  // namespace

template <Scalar T>
int geqp3(const Lapack& lapack, const WorkspaceSizes& least, Operand<T> a, const Pivot* is_fixed, Pivot* jpvt, T* tau) {
    Order order(lapack.routine<T>(symbols::geqp3), is_fixed, a.cols);
    const ColumnMajor matrix(a);
    // Without rows, LAPACK asks for less than its step for the fixed columns then demands.
    const WorkspaceSizes enough{std::max(least.work, a.cols), least.reals};
    const int info = call_with_workspace<T>(lapack, symbols::geqp3, enough, a.rows, a.cols, matrix.data(), matrix.ld(),
                                            order.data(), tau);
    matrix.write_back();
    order.deliver(jpvt);
    return info;
}

template <Scalar T>
int gelsy(const Lapack& lapack, const WorkspaceSizes& least, Operand<T> a, Operand<T> b, const Pivot* is_fixed,
          Pivot* jpvt, Real<T> rcond, std::int32_t* rank) {
    Order order(lapack.routine<T>(symbols::gelsy), is_fixed, a.cols);
    const ColumnMajor matrix(a);
    const ColumnMajor rhs(b);
    Index found = 0;
    const int info = call_with_workspace<T>(lapack, symbols::gelsy, least, a.rows, a.cols, b.cols, matrix.data(),
                                            matrix.ld(), rhs.data(), rhs.ld(), order.data(), rcond, &found);
    matrix.write_back();
    rhs.write_back();
    order.deliver(jpvt);
    *rank = static_cast<std::int32_t>(found);
    return info;
}

#define INSTANTIATE(T)                                                                                              \
    template int geqp3(const Lapack&, const WorkspaceSizes&, Operand<T>, const Pivot*, Pivot*, T*);                 \
    template int gelsy(const Lapack&, const WorkspaceSizes&, Operand<T>, Operand<T>, const Pivot*, Pivot*, Real<T>, \
                       std::int32_t*);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host::path
