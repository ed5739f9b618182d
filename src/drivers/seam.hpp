// The seam between libtandem and a device library, which exports one symbol: tandem_device_library.
// Both sides come from one build, so C++ types and Error exceptions cross it.
#pragma once

#include <cstddef>
#include <tuple>
#include <vector>

#include "core/eigenproblem.hpp"
#include "core/level3.hpp"
#include "core/operand.hpp"
#include "core/phase_time.hpp"
#include "core/tuning.hpp"
#include "device/copy.hpp"
#include "device/operations.hpp"
#include "device/runtime.hpp"
#include "drivers/progress.hpp"
#include "host/lapack.hpp"

namespace tandem {

struct Statistics {
    double cpu_panel_seconds = 0;
    std::size_t device_bytes = 0;
    std::size_t pinned_bytes = 0;
    Index fallbacks = 0;  // leaves of GPU panels that took the slower way
    std::vector<PhaseTime> phases = {};
};

// One call into a device library.
struct Call {
    Plan plan;
    const host::Lapack* lapack = nullptr;  // for panels
    CUstream_st* stream = nullptr;         // the caller's, if a matrix is on the device
    Statistics statistics = {};
    bool wrote_to_host_matrix = false;  // until then, the host path can still take over
    Progress progress = {};
};

// Arguments are valid and not empty, memory is where its operand says, and the device that owns it is current.
template <Scalar T>
struct Routines {
    int (*getrf)(Call&, Operand<T> a, Pivot* pivots);
    int (*getrs)(Call&, Op, Operand<const T> a, const Pivot* pivots, Operand<T> b);
    int (*gesv)(Call&, Operand<T> a, Pivot* pivots, Operand<T> b);
    int (*getri)(Call&, Operand<T> a, const Pivot* pivots);
    int (*potrf)(Call&, Part triangle, Operand<T> a);
    int (*potrs)(Call&, Part triangle, Operand<const T> a, Operand<T> b);
    int (*posv)(Call&, Part triangle, Operand<T> a, Operand<T> b);
    int (*potri)(Call&, Part triangle, Operand<T> a);
    int (*geqrf)(Call&, Operand<T> a, T* tau);
    int (*geqrs)(Call&, Operand<const T> a, const T* tau, Operand<T> b);
    int (*orgqr)(Call&, Operand<T> a, Index reflectors, const T* tau);
    int (*ormqr)(Call&, Side, Op, Operand<const T> a, const T* tau, Operand<T> c);
    int (*gels)(Call&, Op, Operand<T> a, Operand<T> b);
    int (*eigen)(Call&, const Eigenproblem<T>&);
    void (*product)(Call&, const Product<T>&);
    void (*triangular_product)(Call&, const TriangularProduct<T>&);
    void (*set_matrix)(Call&, Operand<const T> source, Operand<T> target);
    void (*get_matrix)(Call&, Operand<const T> source, Operand<T> target);
};

// The public kernels, on the same terms.
template <Scalar T>
struct Kernels {
    void (*gemv)(CUstream_st*, Op, T alpha, DeviceMatrix<const T>, DeviceVector<const T>, T beta, DeviceVector<T>);
    void (*hemv)(CUstream_st*, Part, T alpha, DeviceMatrix<const T>, DeviceVector<const T>, T beta, DeviceVector<T>);
    void (*swap_rows)(CUstream_st*, DeviceMatrix<T>, Index first_row, DeviceVector<const Pivot>, device::Direction);
    void (*transpose)(CUstream_st*, DeviceMatrix<const T> source, DeviceMatrix<T> target);
};

template <template <typename> class Table>
using ForEachScalar = std::tuple<Table<float>, Table<double>, Table<std::complex<float>>, Table<std::complex<double>>>;

struct DeviceLibrary {
    ForEachScalar<Routines> routines;
    ForEachScalar<Routines> out_of_core;  // for plans with slabs
    std::size_t (*usable_bytes)(std::size_t cap);
    ForEachScalar<Kernels> kernels;

    int (*device_count)();
    int (*current_device)();
    void (*select_device)(int);
    device::Attributes (*attributes)(int);
    device::Location (*locate)(const void*);

    void* (*allocate)(std::size_t);
    void* (*allocate_pinned)(std::size_t);
    void (*release)(void*) noexcept;
    void (*release_pinned)(void*) noexcept;
    void (*release_idle)();
    void (*copy_strips)(CUstream_st*, const device::Strips&);
    void (*synchronize)(CUstream_st*);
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

}  // namespace tandem

// Starts the device. Null if `version` is not the library's own; throws TANDEM_ERROR_NO_DEVICE if there is no device.
extern "C" [[gnu::visibility("default")]] const tandem::DeviceLibrary* tandem_device_library(
    const char* version, const tandem::host::Lapack& (*host_lapack)());
