// A host matrix that owns its memory.
#pragma once

#include <tandem/tandem.h>

#include <memory>
#include <span>
#include <string>

#include "core/matrix.hpp"

namespace tandem::support {

enum class Memory { ordinary, pinned };

struct Storage {
    Layout layout = Layout::column_major;
    Index padding = 0;  // what the leading dimension has beyond the least
    Memory memory = Memory::ordinary;
};

// The value that padding holds, so that a stray write shows.
inline constexpr float guard_value = -12345;

// Bytes of a rows x cols array. Throws if that overflows.
std::size_t array_bytes(Index rows, Index cols, std::size_t element_size);

// Why `copies` such arrays cannot be in this machine's memory at once; empty if they can.
std::string memory_shortage(Index rows, Index cols, std::size_t element_size, int copies = 1);

template <Scalar T>
class Dense {
public:
    Dense() : Dense(0, 0) {}
    // The elements are left uninitialised.
    Dense(Index rows, Index cols, Storage storage = {});
    Dense(const Dense& other, Storage storage) : Dense(other.rows_, other.cols_, storage) { assign(other); }
    Dense(const Dense& other) : Dense(other, other.storage_) {}
    Dense(Dense&&) noexcept = default;
    Dense& operator=(Dense other) noexcept;

    // Copies the elements of a matrix of the same shape and any storage into this one's memory.
    void assign(const Dense& other);
    void fill(T value);
    bool padding_intact() const;

    Index rows() const { return rows_; }
    Index cols() const { return cols_; }
    Index ld() const { return std::max<Index>(row_major() ? cols_ : rows_, 1) + storage_.padding; }
    Storage storage() const { return storage_; }
    bool row_major() const { return storage_.layout == Layout::row_major; }
    // The C API's first argument.
    int layout() const { return row_major() ? TANDEM_ROW_MAJOR : TANDEM_COL_MAJOR; }

    T* data() { return data_.get(); }
    const T* data() const { return data_.get(); }
    T& operator()(Index i, Index j) { return data()[i * row_step_ + j * column_step_]; }
    const T& operator()(Index i, Index j) const { return data()[i * row_step_ + j * column_step_]; }

    // The memory as a column-major matrix, which is the transpose of a row-major one.
    HostMatrix<T> stored() { return {data(), row_major() ? cols_ : rows_, row_major() ? rows_ : cols_, ld()}; }
    HostMatrix<const T> stored() const { return const_cast<Dense&>(*this).stored(); }

private:
    Index rows_;
    Index cols_;
    Storage storage_;
    Index row_step_;
    Index column_step_;
    std::unique_ptr<T, void (*)(void*)> data_;
};

// Whether two matrices of any storage have the same shape and elements, bit for bit.
template <Scalar T>
bool same_bits(const Dense<T>& a, const Dense<T>& b);

// A hash of the bits, which recognises a result that has been seen before without keeping a copy of it.
template <Scalar T>
std::uint64_t fingerprint(const Dense<T>& a);
std::uint64_t fingerprint(std::span<const std::byte> bytes);

}  // namespace tandem::support
