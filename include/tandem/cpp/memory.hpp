// Part of <tandem/tandem.hpp>: pinned and device memory, and copies.
#pragma once

#include <tandem/cpp/arguments.hpp>

#include <cstddef>
#include <limits>
#include <new>

namespace tandem {
inline namespace v1 {

// Host memory that the GPU reads and writes directly: std::vector<double, tandem::PinnedAllocator<double>>.
template <class T>
struct PinnedAllocator {
    using value_type = T;

    PinnedAllocator() = default;
    template <class U>
    PinnedAllocator(const PinnedAllocator<U>&) noexcept {}

    T* allocate(std::size_t count) {
        if (count > std::numeric_limits<std::size_t>::max() / sizeof(T)) throw std::bad_array_new_length();
        void* pointer = nullptr;
        if (tandem_malloc_pinned(&pointer, count * sizeof(T)) != 0) throw std::bad_alloc();
        return static_cast<T*>(pointer);
    }

    void deallocate(T* pointer, std::size_t) noexcept { tandem_free_pinned(pointer); }

    friend bool operator==(PinnedAllocator, PinnedAllocator) noexcept { return true; }
    friend bool operator!=(PinnedAllocator, PinnedAllocator) noexcept { return false; }
};

// Copies to the device, after the work on the stream, and returns when it is done.
template <class T>
void setmatrix(detail::Same<MatrixView<const T>> a, DeviceView<T> da, Stream stream = nullptr) {
    detail::Require("setmatrix").shape(2, "da", da, a.rows(), a.cols());
    detail::check("setmatrix", TANDEM_FOR_T(setmatrix)(static_cast<int>(a.layout()), a.rows(), a.cols(), a.data(),
                                                       a.ld(), da.data(), da.ld(), stream));
}

// The same in the other direction.
template <class T>
void getmatrix(detail::Same<DeviceView<const T>> da, MatrixView<T> a, Stream stream = nullptr) {
    detail::Require("getmatrix").shape(2, "a", a, da.rows(), da.cols());
    detail::check("getmatrix", TANDEM_FOR_T(getmatrix)(static_cast<int>(a.layout()), a.rows(), a.cols(), da.data(),
                                                       da.ld(), a.data(), a.ld(), stream));
}

// A view that owns its memory on the current device, with ld = rows. Like unique_ptr it moves and does not copy, and
// its constness is not that of its elements.
template <class T>
class DeviceMatrix : public DeviceView<T> {
public:
    DeviceMatrix() = default;

    // The elements are not initialised.
    DeviceMatrix(Index rows, Index cols) : DeviceView<T>(allocate(rows, cols), rows, cols) {}

    template <class U, class = detail::IfConvertible<U, const T>>
    explicit DeviceMatrix(MatrixView<U> a, Stream stream = nullptr) : DeviceMatrix(a.rows(), a.cols()) {
        setmatrix<T>(a, *this, stream);
    }

    DeviceMatrix(DeviceMatrix&& other) noexcept { swap(other); }

    DeviceMatrix& operator=(DeviceMatrix other) noexcept {
        swap(other);
        return *this;
    }

    ~DeviceMatrix() {
        if (this->data() != nullptr) tandem_free_device(this->data());
    }

    void swap(DeviceMatrix& other) noexcept { std::swap<DeviceView<T>>(*this, other); }

private:
    static T* allocate(Index rows, Index cols) {
        if (rows <= 0 || cols <= 0) return nullptr;  // the view refuses a negative size
        if (rows > std::numeric_limits<Index>::max() / Index{sizeof(T)} / cols) {
            throw Error(TANDEM_ERROR_TOO_LARGE,
                        detail::message("DeviceMatrix", detail::shape(rows, cols) + " overflows a byte count"));
        }
        void* pointer = nullptr;
        detail::check("DeviceMatrix",
                      tandem_malloc_device(&pointer, static_cast<std::size_t>(rows * cols) * sizeof(T)));
        return static_cast<T*>(pointer);
    }
};

template <class T>
DeviceMatrix(MatrixView<T>, Stream = nullptr) -> DeviceMatrix<std::remove_const_t<T>>;

}  // namespace v1
}  // namespace tandem
