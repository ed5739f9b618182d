#include "support/dense.hpp"

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "support/api.hpp"
#include "support/parallel.hpp"
#include "support/tiles.hpp"

namespace tandem::support {
namespace {

template <Scalar T>
std::unique_ptr<T, void (*)(void*)> allocate(std::size_t bytes, Memory memory) {
    bytes = std::max(bytes, sizeof(T));
    void* pointer = nullptr;
    if (memory == Memory::pinned) {
        require(tandem_malloc_pinned(&pointer, bytes), "tandem_malloc_pinned");
        return {static_cast<T*>(pointer), [](void* p) { tandem_free_pinned(p); }};
    }
    pointer = std::malloc(bytes);
    if (!pointer) throw Error(TANDEM_ERROR_HOST_MEMORY, "cannot allocate " + std::to_string(bytes) + " bytes");
    return {static_cast<T*>(pointer), std::free};
}

}  // namespace

std::size_t array_bytes(Index rows, Index cols, std::size_t element_size) {
    std::size_t bytes = 0;
    if (__builtin_mul_overflow(rows, cols, &bytes) || __builtin_mul_overflow(bytes, element_size, &bytes)) {
        throw Error(TANDEM_ERROR_TOO_LARGE,
                    "a " + std::to_string(rows) + " x " + std::to_string(cols) + " matrix cannot fit in memory");
    }
    return bytes;
}

template <Scalar T>
Dense<T>::Dense(Index rows, Index cols, Storage storage)
    : rows_(rows),
      cols_(cols),
      storage_(storage),
      row_step_(row_major() ? ld() : 1),
      column_step_(row_major() ? 1 : ld()),
      data_(allocate<T>(array_bytes(ld(), row_major() ? rows : cols, sizeof(T)), storage.memory)) {
    const HostMatrix<T> a = stored();
    for (Index j = 0; j < a.cols; ++j) std::fill_n(&a(a.rows, j), a.ld - a.rows, T(guard_value));
}

template <Scalar T>
Dense<T>& Dense<T>::operator=(Dense other) noexcept {
    rows_ = other.rows_;
    cols_ = other.cols_;
    storage_ = other.storage_;
    row_step_ = other.row_step_;
    column_step_ = other.column_step_;
    data_ = std::move(other.data_);
    return *this;
}

template <Scalar T>
void Dense<T>::assign(const Dense& other) {
    if (rows_ != other.rows_ || cols_ != other.cols_) throw std::logic_error("the matrices differ in shape");
    const HostMatrix<const T> from = other.stored();
    const HostMatrix<T> to = stored();
    parallel_for(to.cols, to.rows, [&](Range columns) {
        if (row_major() == other.row_major()) {
            for (Index j = columns.begin; j < columns.end; ++j) std::copy_n(&from(0, j), to.rows, &to(0, j));
        } else {
            for_each_in_tiles(to.all_rows(), columns, [&](Index i, Index j) { to(i, j) = from(j, i); });
        }
    });
}

template <Scalar T>
void Dense<T>::fill(T value) {
    const HostMatrix<T> a = stored();
    parallel_for(a.cols, a.rows, [&](Range columns) {
        for (Index j = columns.begin; j < columns.end; ++j) std::fill_n(&a(0, j), a.rows, value);
    });
}

template <Scalar T>
bool Dense<T>::padding_intact() const {
    const HostMatrix<const T> a = stored();
    for (Index j = 0; j < a.cols; ++j) {
        if (std::count(&a(a.rows, j), &a(a.ld, j), T(guard_value)) != a.ld - a.rows) return false;
    }
    return true;
}

template <Scalar T>
bool same_bits(const Dense<T>& a, const Dense<T>& b) {
    if (a.rows() != b.rows() || a.cols() != b.cols()) return false;
    if (a.row_major() != b.row_major()) return same_bits(a, Dense<T>(b, {.layout = a.storage().layout}));
    const HostMatrix<const T> x = a.stored();
    const HostMatrix<const T> y = b.stored();
    std::atomic<bool> same = true;
    parallel_for(x.cols, x.rows, [&](Range columns) {
        for (Index j = columns.begin; j < columns.end; ++j) {
            if (std::memcmp(&x(0, j), &y(0, j), x.rows * sizeof(T)) != 0) same = false;
        }
    });
    return same;
}

#define INSTANTIATE(T)       \
    template class Dense<T>; \
    template bool same_bits(const Dense<T>&, const Dense<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::support
