// What a device library hands to libtandem, through the one symbol that it exports. Both sides come from one build, so
// C++ types and exceptions pass between them.
#pragma once

#include <cstddef>
#include <memory>
#include <tuple>

#include "core/operand.hpp"
#include "device/copy.hpp"
#include "device/operations.hpp"
#include "device/runtime.hpp"
#include "routines/device_table.hpp"

namespace tandem {

// Device matrices from the pool, for a call on host matrices that must not overwrite them. They last as long as this
// does. No argument is empty, and each function returns when its work is done.
template <Scalar T>
class Staging {
public:
    virtual ~Staging() = default;

    virtual DeviceMatrix<T> matrix(Index rows, Index cols) = 0;
    virtual void upload(Operand<const T> source, DeviceMatrix<T> target, Part part) = 0;
    virtual void download(DeviceMatrix<const T> source, Operand<T> target, Part part) = 0;

    // A triangle stands for a Hermitian matrix.
    virtual bool is_finite(DeviceMatrix<const T> a, Part part) = 0;
    virtual void set_diagonal_matrix(T diagonal, DeviceMatrix<T> a, Part part) = 0;
};

// The public kernels and copies. Arguments are valid and not empty, and the device that owns them is current.
template <Scalar T>
struct Kernels {
    void (*gemv)(CUstream_st*, Op, T alpha, DeviceMatrix<const T>, DeviceVector<const T>, T beta, DeviceVector<T>);
    void (*hemv)(CUstream_st*, Part, T alpha, DeviceMatrix<const T>, DeviceVector<const T>, T beta, DeviceVector<T>);
    void (*swap_rows)(CUstream_st*, DeviceMatrix<T>, Index first_row, DeviceVector<const Pivot>, device::Direction);
    void (*transpose)(CUstream_st*, DeviceMatrix<const T> source, DeviceMatrix<T> target);
    void (*copy_matrix)(Call&, Operand<const T> source, Operand<T> target);  // to or from the device
    std::unique_ptr<Staging<T>> (*staging)(Call&);

    // Those of device_blas.hpp.
    void (*gemm)(Call&, Op, Op, T alpha, DeviceMatrix<const T>, DeviceMatrix<const T>, T beta, DeviceMatrix<T>);
    void (*geadd)(Call&, T alpha, DeviceMatrix<const T>, T beta, DeviceMatrix<T>);
    void (*lacpy)(CUstream_st*, Op, DeviceMatrix<const T> source, DeviceMatrix<T> target, Part);
    void (*laset)(Call&, Part, T off_diagonal, T diagonal, DeviceMatrix<T>);
    void (*adjoint_in_place)(Call&, DeviceMatrix<T>);
    void (*scal)(CUstream_st*, T alpha, DeviceVector<T>);
    void (*axpy)(Call&, T alpha, DeviceVector<const T>, DeviceVector<T>);
    void (*dot)(Call&, device::Conjugate, DeviceVector<const T>, DeviceVector<const T>, T* result);
};

struct DeviceLibrary {
    routines::DeviceTable routines;
    std::tuple<Kernels<float>, Kernels<double>, Kernels<std::complex<float>>, Kernels<std::complex<double>>> kernels;

    // The memory that a call out of core may plan with on the current device.
    std::size_t (*usable_bytes)(std::size_t cap);

    int (*device_count)();
    int (*current_device)();
    void (*select_device)(int);
    device::DriverContext (*bound_context)() noexcept;
    void (*bind_context)(const device::DriverContext&) noexcept;
    device::DriverContext (*context_for_host_matrices)(int device);
    device::Attributes (*attributes)(int);
    device::Location (*locate)(const void*);
    void* (*allocate)(std::size_t);
    void* (*allocate_pinned)(std::size_t);
    void (*release)(void*) noexcept;
    void (*release_pinned)(void*) noexcept;
    void (*release_idle)();
    void (*copy_strips)(CUstream_st*, const device::Strips&);
    void (*synchronize)(CUstream_st*);
    void (*require_sound)();  // throws if the current device refuses all work
    bool (*is_copying)();
};

// Makes a device current for a while. The caller's own comes back afterwards.
class OnDevice {
public:
    OnDevice(const DeviceLibrary& library, int device) : library_(library), device_(device) {
        if (device_ != previous_) library_.select_device(device_);
    }
    OnDevice(const OnDevice&) = delete;
    OnDevice& operator=(const OnDevice&) = delete;
    ~OnDevice() {
        try {
            if (device_ != previous_) library_.select_device(previous_);
        } catch (const Error&) {  // the caller's next use of a lost device reports it
        }
    }

private:
    const DeviceLibrary& library_;
    int device_;
    int previous_ = library_.current_device();
};

// The same for a context.
class InContext {
public:
    InContext(const DeviceLibrary& library, const device::DriverContext& context) : library_(library) {
        library_.bind_context(context);
    }
    InContext(const InContext&) = delete;
    InContext& operator=(const InContext&) = delete;
    ~InContext() { library_.bind_context(previous_); }

private:
    const DeviceLibrary& library_;
    device::DriverContext previous_ = library_.bound_context();
};

}  // namespace tandem

// Starts the device. Null if `version` is not the library's own; throws TANDEM_ERROR_NO_DEVICE if there is no device.
extern "C" [[gnu::visibility("default")]] const tandem::DeviceLibrary* tandem_device_library(
    const char* version, const tandem::host::Lapack& (*host_lapack)());
