// BLAS and LAPACK's auxiliary routines on the caller's device arrays, put together from the drivers' operations.
// No output is empty. Those that take a Call need workspace or cuBLAS, so they return when their work is done.
#pragma once

#include "device/copy.hpp"
#include "device/level3.hpp"
#include "device/operations.hpp"
#include "drivers/common/context.hpp"

namespace tandem::device_blas {

// gemv can take a vector for its matrix: op(a) is that vector as a column. Its stride is positive.
template <Scalar T>
struct AsMatrix {
    explicit AsMatrix(DeviceVector<const T> x)
        : a(x.stride == 1 ? as_column(x) : as_row(x)),
          to_column(x.stride == 1 ? Op::none : Op::transpose),
          to_row(x.stride == 1 ? Op::transpose : Op::none) {}

    DeviceMatrix<const T> a;
    Op to_column;
    Op to_row;
};

// y = alpha x + beta y, as the product of x and a vector that holds a single 1.
template <Scalar T>
void axpby(Context& context, T alpha, DeviceVectorIn<T> x, T beta, DeviceVector<T> y) {
    if (x.stride < 0) return axpby(context, alpha, x.reversed(), beta, y.reversed());
    if (x.data == y.data) {  // gemv's output must not overlap its matrix
        const DeviceVector<T> copy = context.workspace.device_vector<T>(x.size);
        const AsMatrix<T> original(x);
        device::copy(context.urgent, original.to_column, original.a, as_column(copy));
        x = copy;
    }
    const DeviceVector<T> one = context.workspace.device_vector<T>(1);
    const AsMatrix<T> matrix(x);
    device::set_diagonal_matrix(context.urgent, T{1}, as_column(one));
    device::gemv(context.urgent, matrix.to_column, alpha, matrix.a, one, beta, y);
}

// Sets one element, and then doubles the part that is set: first down the column, and then across.
template <Scalar T>
void fill(device::Queue& queue, T value, DeviceMatrix<T> a) {
    device::set_diagonal_matrix(queue, value, a.corner(1, 1));
    for (Index done = 1; done < a.rows; done *= 2) {
        const Range next{done, std::min(2 * done, a.rows)};
        device::copy(queue, Op::none, a.corner(next.size(), 1), a(next, {0, 1}));
    }
    for (Index done = 1; done < a.cols; done *= 2) {
        const Range next{done, std::min(2 * done, a.cols)};
        device::copy(queue, Op::none, a.corner(a.rows, next.size()), a.columns(next));
    }
}

// A's elements as one vector: its own memory if that has no gaps, and otherwise a copy.
template <typename T>
DeviceVector<T> elements_of(Context& context, DeviceMatrix<T> a) {
    if (a.ld == a.rows || a.cols == 1) return {a.data, a.rows * a.cols};
    const auto copy = context.workspace.device_vector<std::remove_const_t<T>>(a.rows * a.cols);
    device::copy(context.urgent, Op::none, a, as_column(copy).packed(a.rows, a.cols));
    return {copy.data, copy.size};
}

template <Scalar T>
void gemm(Call& call, Op op_a, Op op_b, T alpha, DeviceMatrix<const T> a, DeviceMatrix<const T> b, T beta,
          DeviceMatrix<T> c) {
    if (alpha == T{0}) (op_a == Op::none ? a.cols : a.rows) = (op_b == Op::none ? b.rows : b.cols) = 0;  // unread
    Context context(call);
    device::gemm(context.urgent, op_a, op_b, alpha, a, b, beta, c);
    context.join();
}

// B = alpha A + beta B
template <Scalar T>
void geadd(Call& call, T alpha, DeviceMatrix<const T> a, T beta, DeviceMatrix<T> b) {
    Context context(call);
    const DeviceVector<T> sum = elements_of(context, b);
    axpby(context, alpha, elements_of(context, a), beta, sum);
    if (sum.data != b.data) device::copy(context.urgent, Op::none, as_column(sum).packed(b.rows, b.cols), b);
    context.join();
}

template <Scalar T>
void lacpy(CUstream_st* stream, Op op, DeviceMatrix<const T> source, DeviceMatrix<T> target, Part part) {
    device::Queue queue(stream);
    device::copy(queue, op, source, target, part);
}

template <Scalar T>
void laset(Call& call, Part part, T off_diagonal, T diagonal, DeviceMatrix<T> a) {
    if (off_diagonal == T{0}) {
        device::Queue queue(call.stream);
        return device::set_diagonal_matrix(queue, diagonal, a, part);
    }
    Context context(call);
    const DeviceMatrix<T> whole = part == Part::all ? a : context.workspace.device_matrix<T>(a.rows, a.cols);
    fill(context.urgent, off_diagonal, whole);
    fill(context.urgent, diagonal, as_row(whole.diagonal()));
    if (part != Part::all) device::copy(context.urgent, Op::none, whole, a, part);
    context.join();
}

template <Scalar T>
void adjoint_in_place(Call& call, DeviceMatrix<T> a) {
    Context context(call);
    device::transpose_in_place(context.urgent, a, Op::adjoint);
    context.join();
}

// With an alpha of zero gemv only scales its y, and reads nothing else.
template <Scalar T>
void scal(CUstream_st* stream, T alpha, DeviceVector<T> x) {
    device::Queue queue(stream);
    const AsMatrix<T> unread(x);
    device::gemv(queue, unread.to_column, T{0}, unread.a, x.first(1), alpha, x);
}

template <Scalar T>
void axpy(Call& call, T alpha, DeviceVector<const T> x, DeviceVector<T> y) {
    Context context(call);
    axpby(context, alpha, x, T{1}, y);
    context.join();
}

// `result` is in host memory.
template <Scalar T>
void dot(Call& call, device::Conjugate conjugate_x, DeviceVector<const T> x, DeviceVector<const T> y, T* result) {
    if (y.stride < 0) return dot(call, conjugate_x, x.reversed(), y.reversed(), result);
    Context context(call);
    const DeviceVector<T> sum = context.workspace.device_vector<T>(1);
    const AsMatrix<T> matrix(y);
    device::gemv(context.urgent, matrix.to_row, T{1}, matrix.a, x, T{0}, sum, conjugate_x);
    device::download(context.urgent, sum, HostVector<T>{result, 1});
    context.join();
}

}  // namespace tandem::device_blas
