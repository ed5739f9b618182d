#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/eigenproblem.hpp"
#include "core/error.hpp"
#include "core/operand.hpp"
#include "core/symmetric_form.hpp"

namespace tandem {

// How an interface passes a routine's arguments.
struct Convention {
    int layout = TANDEM_COL_MAJOR;
    int leading_arguments = 0;   // those before LAPACK's first
    Space space = Space::host;   // of the matrices
    bool wide_integers = false;  // in arrays, whose entries then have 64 bits whatever their declared type
    bool is_query = false;  // for the size of the workspace, so that arrays may be null and real numbers are unread
};

// An array among the arguments, for the checks that need no knowledge of the routine.
struct ArrayArgument {
    enum class Use { input, output, integer_output };

    int position;
    const void* data;
    Index rows;  // as it is stored
    Index cols;
    Index ld;
    Precision precision;         // for integers, that of a float, which has their size
    std::optional<Space> space;  // in which it must be, if it matters
    Use use;
    Part part = Part::all;
    Diagonal diagonal = Diagonal::stored;
};

// jpvt, which is read and then written. Both have 32-bit entries, so they differ only if the caller's are wider.
struct ColumnOrder {
    const Pivot* is_fixed;
    Pivot* result;
};

// Checks arguments and turns them into views. Each function stands for the next argument, or for the next two if it
// takes a leading dimension or an increment. So call them in the order of the list, and the first bad one is reported.
class Arguments {
public:
    explicit Arguments(const Convention& convention = {});

    // A further condition on the latest argument.
    void require(bool holds, const char* name, const char* complaint) const {
        if (!holds) refuse(position_, name, complaint);
    }

    auto integer(std::integral auto value) { return ++position_, value; }
    Index size(const char* name, Index value);

    // `scanned` says whether LAPACKE would look at it for NaN.
    template <Scalar T>
    T scalar(T value, bool scanned = false) {
        ++position_;
        if (scanned && nan_position_ == 0 && std::isnan(std::abs(value))) nan_position_ = position_;
        return value;
    }

    // One of `letters`, in either case. The result is in upper case.
    char option(const char* name, char letter, std::string_view letters);

    // The same, where only the host serves some of them.
    char option(const char* name, char letter, std::string_view letters, std::string_view on_device);

    Op op(char letter) { return static_cast<Op>(option("trans", letter, "NTC")); }
    Side side(char letter) { return static_cast<Side>(option("side", letter, "LR")); }
    Part triangle(char letter) { return static_cast<Part>(option("uplo", letter, "LU")); }
    Diagonal diagonal(char letter) { return static_cast<Diagonal>(option("diag", letter, "NU")); }

    Pencil pencil(Index itype) {
        require(integer(itype) >= 1 && itype <= 3, "itype", "must be 1, 2 or 3");
        return static_cast<Pencil>(itype);
    }

    // The two arguments ilo and ihi.
    Range active_range(Index ilo, Index ihi, Index n);

    // The 1-norm of op(A) is meant.
    Op norm(char letter) { return option("norm", letter, "1OI") == 'I' ? Op::adjoint : Op::none; }

    // The routines on reflectors take one letter for the adjoint.
    template <Scalar T>
    Op adjoint_or_none(char letter) {
        return option("trans", letter, is_complex<T> ? "NC" : "NT") == 'N' ? Op::none : Op::adjoint;
    }

    // `part` and `diagonal` say what the routine reads of it.
    template <typename T>
    Operand<T> matrix(const char* name, T* data, Index rows, Index cols, Index ld, Part part = Part::all,
                      Diagonal diagonal = Diagonal::stored) {
        return matrix(name, Operand<T>{data, rows, cols, ld, layout(), convention_.space}, true, part, diagonal);
    }

    template <typename T>
    Operand<T> output_matrix(const char* name, T* data, Index rows, Index cols, Index ld) {
        return matrix(name, Operand<T>{data, rows, cols, ld, layout(), convention_.space}, false);
    }

    // For a matrix that does not follow the convention.
    template <typename T>
    Operand<T> matrix(const char* name, Operand<T> a, bool is_input, Part part = Part::all,
                      Diagonal diagonal = Diagonal::stored) {
        const HostMatrix<T> stored = a.storage();
        add_matrix(name, a.row_major(),
                   {0, a.data, stored.rows, stored.cols, a.ld, precision_of<std::remove_const_t<T>>, a.space,
                    is_input ? Use::input : Use::output, a.row_major() ? mirrored(part) : part, diagonal});
        a.ld = std::max<Index>(a.ld, 1);
        return a;
    }

    // A packed triangle of order n. Its elements are listed as a rectangle, whose columns several threads can scan.
    template <Scalar T>
    Operand<T> packed(const char* name, T* data, Index n) {
        const Index odd = n | 1;
        add(name, {0, data, odd, n - n / 2, odd, precision_of<T>, convention_.space, Use::input});
        require_addressable(name, n, n, sizeof(T));
        return {data, n, n, 1, layout(), convention_.space};
    }

    // Such as tau or w.
    template <typename T>
    T* vector(const char* name, T* data, Index size, bool is_input = std::is_const_v<T>) {
        add(name, {0, data, size, 1, size, precision_of<std::remove_const_t<T>>, std::nullopt,
                   is_input ? Use::input : Use::output});
        return data;
    }

    // For a kernel, which needs every array on the device.
    template <typename T>
    T* device_array(const char* name, T* data, Index size) {
        using Element = std::conditional_t<Scalar<std::remove_const_t<T>>, std::remove_const_t<T>, float>;
        add(name, {0, data, size, 1, size, precision_of<Element>, Space::device, Use::output});
        return data;
    }

    // The next argument is not null, unless it has no elements.
    void pointer(const char* name, const void* data, Index size = 1);

    // Rows from 1 to n. The host's LAPACK would follow a stray one out of the matrix, so they are checked if `used`.
    const Pivot* pivots(const Pivot* ipiv, Index n, bool used = true);

    // The same for those from sytrf.
    const Pivot* block_pivots(const Pivot* ipiv, Index n, SymmetricForm form, bool used = true);

    // Where `count` pivots go, for a matrix of so many rows. They may be on either side.
    Pivot* output_pivots(Pivot* ipiv, Index count, Index rows);

    ColumnOrder column_order(Pivot* jpvt, Index cols);

    // Fortran's LOGICALs, in host memory. They are as wide as the integers, and the low half of each says all.
    HostVector<std::int32_t> logicals(const char* name, std::int32_t* data, Index size) {
        pointer(name, data, size);
        return {data, size, convention_.wide_integers ? 2 : 1};
    }

    // One real that the routine writes, in host memory.
    template <std::floating_point R>
    R* result(const char* name, R* data) {
        add(name, {0, data, 1, 1, 1, precision_of<R>, Space::host, Use::output});
        return data;
    }

    // Any other integers that the routine writes, which are always in host memory.
    std::int32_t* output_integers(const char* name, std::int32_t* data, Index size);

    // Once Tandem has written its 32-bit integers, gives them the caller's width.
    void widen_outputs() const;

    const Convention& convention() const { return convention_; }
    std::span<const ArrayArgument> arrays() const { return std::span(arrays_).first(array_count_); }
    int position() const { return position_; }                    // of the latest argument
    int position_of_nan_scalar() const { return nan_position_; }  // 0 if there is none

    // Throws TANDEM_ERROR_TOO_LARGE unless `count` strides fit in memory, with room to spare for our own padding.
    static void require_addressable(const char* name, Index count, Index stride, Index element_bytes);

private:
    using Use = ArrayArgument::Use;

    Layout layout() const { return convention_.layout == TANDEM_ROW_MAJOR ? Layout::row_major : Layout::column_major; }

    [[noreturn]] static void refuse(int position, const std::string& name, const std::string& complaint);
    const Pivot* input_pivots(const Pivot* ipiv, Index n, bool used, auto are_valid, const char* complaint);
    void add(const char* name, ArrayArgument array);
    void add_matrix(const char* name, bool row_major, const ArrayArgument& a);

    Convention convention_;
    int position_;  // of the latest argument, counted from 1 in the called function's own list
    int nan_position_ = 0;
    std::array<ArrayArgument, 11> arrays_;
    std::size_t array_count_ = 0;
    std::vector<Pivot> narrowed_pivots_;
};

}  // namespace tandem
