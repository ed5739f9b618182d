// The routines for full storage would be quicker on an unpacked copy. But they work in blocks, and so lose small
// eigenvalues of a graded matrix that the packed ones keep.
#include "host/packed.hpp"

#include <cmath>
#include <limits>

#include "core/packed.hpp"
#include "host/row_major.hpp"
#include "host/workspace.hpp"

namespace tandem::host {
namespace {

// As ColumnMajor, for a packed triangle.
template <Scalar T>
class PackedByColumns {
public:
    PackedByColumns(Operand<T> a, Part triangle)
        : a_(a), triangle_(triangle), memory_(a.row_major() ? packed_size(a.rows) : 0) {
        for_each_copied([](const T& given, T& copied) { copied = given; });
    }

    T* data() const { return a_.row_major() ? memory_.data : a_.data; }

    void write_back() const {
        for_each_copied([](T& given, const T& copied) { given = copied; });
    }

private:
    void for_each_copied(auto visit) const {
        if (!a_.row_major()) return;
        for_each_packed_line(a_, triangle_, [&](Index i, Range cols, Range places) {
            for (Index j = cols.begin; j < cols.end; ++j) {
                const Index column = packed_size(j) + (triangle_ == Part::lower ? j * (a_.rows - 1 - j) : 0);
                visit(a_.data[places.begin + j - cols.begin], memory_.data[column + i]);
            }
        });
    }

    Operand<T> a_;
    Part triangle_;
    Scratch<T> memory_;
};

// The diagonal's imaginary part does not count.
template <Scalar T>
bool is_finite_packed(Operand<T> a, Part triangle) {
    bool finite = true;
    for_each_packed_line(a, triangle, [&](Index j, Range entries, Range places) {
        for (Index i = entries.begin; i < entries.end && finite; ++i) {
            const T entry = a.data[places.begin + i - entries.begin];
            finite = std::isfinite(std::real(entry)) && (i == j || std::isfinite(std::imag(entry)));
        }
    });
    return finite;
}

}  // namespace

template <Scalar T>
EigenOutcome solve_packed_eigenproblem(const Lapack& lapack, const Symbol& name, const Eigenproblem<T>& p,
                                       EigenIndices ifail) {
    const Index n = p.a.rows;
    if (!lapack.routine<T>(name).can_count_to(n * (n + 1)))  // as it does before it halves that, to find an entry
        throw Error(TANDEM_ERROR_TOO_LARGE,
                    "a packed matrix of order " + std::to_string(n) + " overflows the host LAPACK's integers");
    if (!is_finite_packed(p.a, p.triangle) || !is_finite_packed(p.b, p.triangle)) {
        std::fill_n(p.values, n, std::numeric_limits<Real<T>>::quiet_NaN());
        return {1};
    }
    const PackedByColumns a(p.a, p.triangle);
    const PackedByColumns b(p.b, p.triangle);
    const ColumnMajor z(p.z);
    IntegerRoom room(lapack.routine<T>(name), ifail.size);
    Index selected = 0;

    const auto solve_all = [&](const auto&... first) {
        return call_with_workspace<T>(lapack, name, least_packed_workspace(p), first..., p.values, z.data(), z.ld());
    };
    const auto select = [&](const auto&... first) {
        return call_with_workspace<T>(lapack, name, least_packed_workspace(p), first..., p.low, p.high,
                                      p.indices.begin + 1, p.indices.end, p.abstol, &selected, p.values, z.data(),
                                      z.ld(), room.for_output(ifail.data));
    };
    const char job = p.vectors ? 'V' : 'N';
    const auto itype = static_cast<Index>(p.pencil);
    int info = 0;
    if (p.pencil == Pencil::standard) {
        info = p.selects() ? select(job, p.wanted, p.triangle, n, a.data()) : solve_all(job, p.triangle, n, a.data());
    } else {
        info = p.selects() ? select(itype, job, p.wanted, p.triangle, n, a.data(), b.data())
                           : solve_all(itype, job, p.triangle, n, a.data(), b.data());
    }

    const Index found = p.selects() ? static_cast<std::int32_t>(selected) : info <= n ? n : 0;
    b.write_back();
    z.write_back(Part::all, found);
    room.deliver(ifail.data, found);
    return {info, found};
}

#define INSTANTIATE(T) \
    template EigenOutcome solve_packed_eigenproblem(const Lapack&, const Symbol&, const Eigenproblem<T>&, EigenIndices);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::host
