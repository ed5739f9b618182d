#include "support/dense.hpp"

#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <utility>

#include "support/api.hpp"
#include "support/parallel.hpp"
#include "support/random.hpp"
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

// OpenBLAS's complex heevd, gels and gelqf read one element past the end of a row, whatever the matrix's shape.
template <Scalar T>
constexpr Index spare_columns = is_complex<T> ? 1 : 0;

}  // namespace

std::size_t array_bytes(Index rows, Index cols, std::size_t element_size) {
    std::size_t bytes = 0;
    if (__builtin_mul_overflow(rows, cols, &bytes) || __builtin_mul_overflow(bytes, element_size, &bytes)) {
        throw Error(TANDEM_ERROR_TOO_LARGE,
                    "a " + std::to_string(rows) + " x " + std::to_string(cols) + " matrix cannot fit in memory");
    }
    return bytes;
}

std::string memory_shortage(Index rows, Index cols, std::size_t element_size, int copies) {
    constexpr double gibibyte = 1 << 30;
    const double present = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
    // An empty matrix still has vectors as long as its other side.
    const double needed = static_cast<double>(std::max<Index>(rows, 1)) *
                          static_cast<double>(std::max<Index>(cols, 1)) * static_cast<double>(element_size * copies);
    if (needed <= present) return {};
    std::ostringstream text;
    text << std::fixed;
    text.precision(1);
    text << "a dense " << rows << " x " << cols << " matrix needs " << needed / gibibyte << " GiB";
    if (copies > 1) text << " for " << copies << " copies";
    text << ", and this machine has " << present / gibibyte << " GiB of memory";
    return text.str();
}

template <Scalar T>
Dense<T>::Dense(Index rows, Index cols, Storage storage)
    : rows_(rows),
      cols_(cols),
      storage_(storage),
      row_step_(row_major() ? ld() : 1),
      column_step_(row_major() ? 1 : ld()),
      data_(allocate<T>(array_bytes(ld(), (row_major() ? rows : cols) + spare_columns<T>, sizeof(T)), storage.memory)) {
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
    const HostMatrix<const T> x = a.stored();
    const HostMatrix<const T> y = b.stored();
    std::atomic<bool> same = true;
    const auto compare = [&](const void* u, const void* v, Index count) {
        if (std::memcmp(u, v, count * sizeof(T)) != 0) same = false;
    };
    parallel_for(x.cols, x.rows, [&](Range columns) {
        if (a.row_major() == b.row_major()) {
            for (Index j = columns.begin; j < columns.end; ++j) compare(&x(0, j), &y(0, j), x.rows);
        } else {
            for_each_in_tiles(x.all_rows(), columns, [&](Index i, Index j) { compare(&x(i, j), &y(j, i), 1); });
        }
    });
    return same;
}

template <Scalar T>
std::uint64_t fingerprint(const Dense<T>& a) {
    const HostMatrix<const T> x = a.stored();
    std::atomic<std::uint64_t> total = 0;
    parallel_for(x.cols, x.rows, [&](Range columns) {
        std::uint64_t sum = 0;
        for (Index j = columns.begin; j < columns.end; ++j) {
            sum += scramble(fingerprint(std::as_bytes(std::span(&x(0, j), x.rows))) + j);
        }
        total += sum;
    });
    return total;
}

std::uint64_t fingerprint(std::span<const std::byte> bytes) {
    return std::hash<std::string_view>()({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

#define INSTANTIATE(T)                                   \
    template class Dense<T>;                             \
    template std::uint64_t fingerprint(const Dense<T>&); \
    template bool same_bits(const Dense<T>&, const Dense<T>&);
TANDEM_FOR_EACH_SCALAR(INSTANTIATE)

}  // namespace tandem::support
