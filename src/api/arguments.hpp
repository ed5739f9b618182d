#pragma once

#include <algorithm>
#include <limits>
#include <string>
#include <string_view>

#include "api/caller.hpp"
#include "core/error.hpp"
#include "core/operand.hpp"

namespace tandem::api {

// Checks arguments and turns them into views. Positions are LAPACK's, and reports use the called function's own.
// Check in the order of the list, so that the first bad argument is the one reported.
class Arguments {
public:
    explicit Arguments(const Caller& caller) : caller_(caller) {
        require(0, caller.layout == TANDEM_COL_MAJOR || caller.layout == TANDEM_ROW_MAJOR, "layout",
                "must be TANDEM_COL_MAJOR or TANDEM_ROW_MAJOR");
    }

    void require(int position, bool holds, const char* name, const char* complaint) const {
        if (!holds) refuse(position, name, complaint);
    }

    void size(int position, const char* name, Index value) const { require(position, value >= 0, name, "is negative"); }

    Op op(int position, char letter) const {
        return static_cast<Op>(option(position, "trans", letter, "NTC", "must be 'N', 'T' or 'C'"));
    }

    // The routines on reflectors take one letter for the adjoint.
    template <Scalar T>
    Op adjoint_or_none(int position, char letter) const {
        const char given = is_complex<T> ? option(position, "trans", letter, "NC", "must be 'N' or 'C'")
                                         : option(position, "trans", letter, "NT", "must be 'N' or 'T'");
        return given == 'N' ? Op::none : Op::adjoint;
    }

    Side side(int position, char letter) const {
        return static_cast<Side>(option(position, "side", letter, "LR", "must be 'L' or 'R'"));
    }

    char range(int position, char letter) const {
        return option(position, "range", letter, "AVI", "must be 'A', 'V' or 'I'");
    }

    Part triangle(int position, char letter) const {
        return static_cast<Part>(option(position, "uplo", letter, "LU", "must be 'L' or 'U'"));
    }

    bool wants_vectors(int position, char letter) const {
        return option(position, "jobz", letter, "NV", "must be 'N' or 'V'") == 'V';
    }

    void array(int position, const char* name, const void* data, Index size) const {
        require(position, data != nullptr || size <= 0 || caller_.checks_only, name, "is null");
    }

    // The leading dimension is the next argument.
    template <typename T>
    Operand<T> matrix(int position, const char* name, T* data, Index rows, Index cols, Index ld) const {
        const Layout layout = caller_.layout == TANDEM_ROW_MAJOR ? Layout::row_major : Layout::column_major;
        return matrix(position, name, Operand<T>{data, rows, cols, ld, layout, caller_.space});
    }

    template <typename T>
    Operand<T> matrix(int position, const char* name, Operand<T> a) const {
        array(position, name, a.data, std::min(a.rows, a.cols));
        const Index least = a.row_major() ? a.cols : std::max<Index>(a.rows, 1);  // as LAPACKE has it
        if (a.ld < least) {
            refuse(position + 1, std::string("ld") + name,
                   "is " + std::to_string(a.ld) + ", less than " + std::to_string(least));
        }
        a.ld = std::max<Index>(a.ld, 1);
        if (!a.storage().empty()) fits<T>(name, a.storage().cols, a.ld);
        a.position = position + caller_.leading_arguments;
        return a;
    }

    // A device vector in BLAS's form. The increment is the next argument.
    template <typename T>
    DeviceVector<T> vector(int position, const char* name, T* data, Index size, Index increment) const {
        array(position, name, data, size);
        if (increment == 0) refuse(position + 1, std::string("inc") + (name + 1), "is zero");
        if (size == 0) return {};
        fits<T>(name, size, increment);
        return {increment > 0 ? data : data - (size - 1) * increment, size, increment};
    }

    // The host's LAPACK would follow a stray pivot out of the matrix.
    void pivots_in_range(int position, const Pivot* pivots, Index n) const {
        if (caller_.space != Space::host || caller_.checks_only) return;
        const bool in_range = std::all_of(pivots, pivots + n, [n](Pivot row) { return row >= 1 && row <= n; });
        require(position, in_range, "ipiv", "names a row outside 1 to n");
    }

    static void pivots_can_name(Index rows) {
        if (rows <= std::numeric_limits<Pivot>::max()) return;
        throw Error(TANDEM_ERROR_TOO_LARGE, "32-bit pivots cannot name " + std::to_string(rows) + " rows");
    }

private:
    [[noreturn]] void refuse(int position, const std::string& name, const std::string& complaint) const {
        throw bad_argument(position + caller_.leading_arguments, "(" + name + ") " + complaint);
    }

    char option(int position, const char* name, char letter, std::string_view letters, const char* complaint) const {
        const char upper = letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
        require(position, letters.find(upper) != std::string_view::npos, name, complaint);
        return upper;
    }

    // With room to spare for our own padding.
    template <typename T>
    static void fits(const char* name, Index count, Index stride) {
        Index bytes = 0;
        if (__builtin_mul_overflow(count, stride, &bytes) ||
            __builtin_mul_overflow(bytes, Index{4 * sizeof(T)}, &bytes)) {
            throw Error(TANDEM_ERROR_TOO_LARGE, std::string(name) + " is larger than any memory");
        }
    }

    const Caller& caller_;
};

}  // namespace tandem::api
