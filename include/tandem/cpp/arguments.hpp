// Part of <tandem/tandem.hpp>, and private to it: from views to the C API's arguments.
#pragma once

#include <tandem/cpp/views.hpp>

#include <complex>
#include <vector>

namespace tandem {
inline namespace v1 {
namespace detail {

inline constexpr const char* zero_pivot = "the matrix is singular: U(#, #) is zero";
inline constexpr const char* zero_in_r = "the matrix is rank-deficient: R(#, #) is zero";
inline constexpr const char* indefinite = "the leading block of order # is not positive definite";
inline constexpr const char* zero_in_factor = "the matrix is singular: entry (#, #) of the factor is zero";
inline constexpr const char* no_convergence = "the matrix holds a NaN or Inf, or the iteration did not converge";

// Above n, a generalized eigenproblem's result is about B.
inline void check_pencil(const char* function, int result, Index n) {
    if (result <= n) return check(function, result, no_convergence);
    check(function, result,
          with_number("the leading block of order # of b is not positive definite", result - n).c_str());
}

template <class T>
struct Identity {
    using Type = T;
};

// Keeps a parameter out of deduction, so that its argument may convert.
template <class T>
using Same = typename Identity<T>::Type;

template <class T>
using Real = decltype(std::abs(T()));

template <class T, class S, class D, class C, class Z>
constexpr auto by_precision(S s, D d, C c, Z z) {
    if constexpr (std::is_same_v<T, float>) {
        return s;
    } else if constexpr (std::is_same_v<T, double>) {
        return d;
    } else if constexpr (std::is_same_v<T, std::complex<float>>) {
        return c;
    } else {
        static_assert(std::is_same_v<T, std::complex<double>>,
                      "Tandem takes float, double and their std::complex, and an output cannot be const");
        return z;
    }
}

// The C function for the scalar type T.
#define TANDEM_FOR_T2(real, complex) \
    detail::by_precision<T>(tandem_s##real, tandem_d##real, tandem_c##complex, tandem_z##complex)
#define TANDEM_FOR_T(name) TANDEM_FOR_T2(name, name)

// The checks on sizes that the C API cannot make. Each takes the position and the name of the argument.
class Require {
public:
    explicit Require(const char* function) : function_(function) {}

    template <class T>
    const Require& shape(int position, const char* name, const Rectangle<T>& a, Index rows, Index cols) const {
        if (a.rows() == rows && a.cols() == cols) return *this;
        refuse(position, name, a, detail::shape(rows, cols));
    }

    template <class T>
    const Require& square(int position, const char* name, const Rectangle<T>& a) const {
        if (a.rows() == a.cols()) return *this;
        refuse(position, name, a, "square");
    }

    template <class T>
    const Require& tall(int position, const char* name, const Rectangle<T>& a) const {
        if (a.rows() >= a.cols()) return *this;
        refuse(position, name, a, "square or tall");
    }

    template <class T>
    const Require& wide(int position, const char* name, const Rectangle<T>& a) const {
        if (a.rows() <= a.cols()) return *this;
        refuse(position, name, a, "square or wide");
    }

    template <class T>
    const Require& vector(int position, const char* name, const Rectangle<T>& x, Index size) const {
        if ((x.rows() == size && x.cols() == 1) || (x.rows() == 1 && x.cols() == size)) return *this;
        refuse(position, name, x, "a column or a row of " + std::to_string(size));
    }

    template <class T>
    const Require& size(int position, const char* name, Span<T> x, Index least) const {
        if (x.size() >= least) return *this;
        reject(function_, position,
               name + (" has " + std::to_string(x.size())) + " elements, and needs " + std::to_string(least));
    }

private:
    template <class T>
    [[noreturn]] void refuse(int position, const char* name, const Rectangle<T>& a, const std::string& wanted) const {
        reject(function_, position, name + (" is " + detail::shape(a.rows(), a.cols())) + ", and must be " + wanted);
    }

    const char* function_;
};

template <class T>
Index stride(const DeviceView<T>& vector) {
    return vector.cols() == 1 ? 1 : vector.ld();
}

template <class T>
void copy(MatrixView<T> from, MatrixView<T> to) {
    for (Index col = 0; col < from.cols(); ++col) {
        for (Index row = 0; row < from.rows(); ++row) to(row, col) = from(row, col);
    }
}

// Calls solve(data, ld) with b in the given layout, since the C API has one layout for A and B. A single row or
// column with adjacent elements is in both. Any other mismatch costs a copy of b.
template <class T, class Solve>
int in_layout(Layout layout, MatrixView<T> b, Solve solve) {
    if (b.layout() == layout) return solve(b.data(), b.ld());
    const Index lines = b.layout() == Layout::col_major ? b.cols() : b.rows();
    if (lines <= 1) return solve(b.data(), Index{1});
    std::vector<T> storage(static_cast<std::size_t>(b.rows() * b.cols()));
    const MatrixView<T> turned(storage.data(), b.rows(), b.cols(), layout);
    copy(b, turned);
    const int result = solve(turned.data(), turned.ld());
    copy(turned, b);
    return result;
}

}  // namespace detail
}  // namespace v1
}  // namespace tandem
