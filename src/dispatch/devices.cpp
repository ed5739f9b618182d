#include "dispatch/devices.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

#include "core/affinity.hpp"
#include "core/lifetime.hpp"
#include "core/loading.hpp"
#include "core/log.hpp"
#include "core/ranks.hpp"
#include "core/signals.hpp"
#include "core/stopwatch.hpp"
#include "core/tuning.hpp"
#include "dispatch/driver_start.hpp"
#include "host/resources.hpp"
#include "host/search.hpp"

namespace tandem::dispatch {
namespace {

constexpr const char* driver_name = "libcuda.so.1";

enum class Installed { not_known, no, yes };

struct Slot {
    std::atomic<Installed> installed = Installed::not_known;
    std::atomic<DeviceState> state = DeviceState::not_started;
    std::atomic<bool> requested = false;
    std::atomic<std::uint64_t> suspects = 0;  // a bit for each GPU that has not been asked since a failure
    std::atomic<double> start_seconds = 0;
    std::mutex mutex;
    const DeviceLibrary* library = nullptr;
    device::Attributes attributes;
    std::string failure;
};

Slot& slot(Backend backend) { return per_process<std::array<Slot, 2>>()[backend == Backend::cuda ? 0 : 1]; }

// Neither CUDA nor our threads survive a fork.
void disable_in_child() {
    for (Slot& inherited : per_process<std::array<Slot, 2>>()) {
        if (inherited.requested && inherited.state != DeviceState::missing) inherited.state = DeviceState::forked;
    }
}

// Not at the first call: a fork that is already under way would skip the handler.
[[gnu::constructor]] void watch_for_forks() { pthread_atfork(nullptr, nullptr, disable_in_child); }

struct Home {
    Home() {
        Dl_info self{};
        std::error_code ignored;
        if (dladdr(reinterpret_cast<void*>(&device_state), &self) == 0) return;
        folder = std::filesystem::canonical(self.dli_fname, ignored).parent_path();
    }

    std::filesystem::path folder;
};

// The path that loaded us may be relative, and the program may change its directory.
[[gnu::constructor]] void remember_home() { per_process<Home>(); }

Error missing(const std::string& reason) { return {TANDEM_ERROR_NO_DEVICE, reason}; }

// Throws the loader's complaint, or the one that is given.
void* open_library(const char* name, int mode, const char* complaint = nullptr) {
    const Loading loading;
    void* const library = dlopen(name, mode | RTLD_LOCAL);
    if (library == nullptr) throw missing(complaint != nullptr ? complaint : dlerror());
    return library;
}

const host::Lapack& default_lapack() {
    return host::find_lapack(current_settings(Environment::as_last_read)->host_lapack);
}

// The path of the device library, if that and a driver are there.
std::string find_installed(Backend backend) {
    const char* name =
        backend == Backend::cuda ? "libtandem_cuda.so." TANDEM_SOVERSION : "libtandem_sim.so." TANDEM_SOVERSION;
    std::string path = per_process<Home>().folder / name;
    if (std::error_code ignored; !path.starts_with('/') || !std::filesystem::exists(path, ignored)) {
        throw missing(path + " does not exist" + (backend == Backend::cuda ? ": was Tandem built without nvcc?" : ""));
    }
    // Looking for the driver costs a thousandth of what loading cuBLAS does.
    if (backend == Backend::cuda)
        open_library(driver_name, RTLD_LAZY, "no NVIDIA driver is installed (libcuda.so.1 cannot be loaded)");
    return path;
}

const DeviceLibrary* load(Backend backend) {
    const std::string path = find_installed(backend);
    if (backend == Backend::cuda) start_driver_beside_loading(open_library(driver_name, RTLD_LAZY), path);
    void* handle = open_library(path.c_str(), RTLD_NOW);
    const auto entry = reinterpret_cast<decltype(&tandem_device_library)>(dlsym(handle, "tandem_device_library"));
    const DeviceLibrary* library = entry != nullptr ? entry(TANDEM_VERSION, default_lapack) : nullptr;
    if (library == nullptr) throw missing(path + " does not belong to Tandem " TANDEM_VERSION);
    return library;
}

void share_with_other_ranks(const DeviceLibrary& library, std::size_t memory_bytes) {
    const Index ranks = per_process<LocalRank>().ranks_on_gpu(library.device_count());
    if (ranks == 1) return;
    auto& share = per_process<GpuShare>();
    share.ranks = ranks;
    share.bytes = (memory_bytes - memory_bytes / tuning::shared_gpu_reserve_divisor) / static_cast<std::size_t>(ranks);
}

}  // namespace

// A thread starts on device 0, so any other is the program's own choice, and stands.
int device_for_host_matrices(const DeviceLibrary& library, std::optional<Index> ordinal) {
    const int current = library.current_device();
    const Index turn = ordinal.value_or(per_process<LocalRank>().rank());
    return current != 0 || turn == 0 ? current : static_cast<int>(turn % library.device_count());
}

void start_device(Backend backend) {
    Slot& started = slot(backend);
    if (started.state != DeviceState::not_started) return;
    started.requested = true;
    const cpu_set_t mask = host::process_mask();
    const std::lock_guard lock(started.mutex);
    if (started.state != DeviceState::not_started) return;
    try {
        const SignalsBlocked blocked;  // CUDA starts threads
        const AffinityWidened widened(mask);
        started.start_seconds = seconds_of([&] {
            started.library = load(backend);
            started.attributes = started.library->attributes(device_for_host_matrices(*started.library));
            share_with_other_ranks(*started.library, started.attributes.memory_bytes);
        });
        started.state = DeviceState::running;
    } catch (const Error& error) {
        started.failure = error.what();
        started.state = DeviceState::missing;
    }
}

const DeviceLibrary& device_library(Backend backend) {
    start_device(backend);
    const Slot& started = slot(backend);
    if (started.state == DeviceState::running) return *started.library;
    const bool forked = started.state == DeviceState::forked;
    throw Error(TANDEM_ERROR_NO_DEVICE, forked ? "this process was forked after CUDA had started" : started.failure);
}

DeviceState device_state(Backend backend) { return slot(backend).state; }

bool device_runs_ptx(Backend backend) {
    return slot(backend).state == DeviceState::running && slot(backend).attributes.runs_ptx;
}

bool device_may_exist(Backend backend) {
    Slot& known = slot(backend);
    try {
        if (known.installed == Installed::not_known) {
            find_installed(backend);
            known.installed = Installed::yes;
        }
    } catch (const Error&) {
        known.installed = Installed::no;
    }
    return known.installed == Installed::yes;
}

// The driver refuses the question, and leaves the answer null, until someone has initialised it.
bool thread_has_context(Backend backend) {
    if (backend != Backend::cuda) return false;
    void* const driver = open_library(driver_name, RTLD_LAZY);
    void* context = nullptr;
    if (const auto ask = reinterpret_cast<int (*)(void**)>(dlsym(driver, "cuCtxGetCurrent"))) ask(&context);
    return context != nullptr;
}

double take_start_seconds(Backend backend) { return slot(backend).start_seconds.exchange(0); }

void note_failure(Backend backend) { slot(backend).suspects = ~std::uint64_t{0}; }

bool device_lost(Backend backend, std::optional<Index> ordinal) {
    Slot& started = slot(backend);
    if (started.suspects == 0 || started.state != DeviceState::running) return false;
    try {
        const DeviceLibrary& library = *started.library;
        const int gpu = device_for_host_matrices(library, ordinal);
        const std::uint64_t bit = std::uint64_t{1} << (gpu % 64);
        if ((started.suspects & bit) == 0) return false;
        const InContext context(library, library.context_for_host_matrices(gpu));
        library.require_sound();
        started.suspects &= ~bit;
        return false;
    } catch (const Error&) {
        return true;
    }
}

double device_flops(Backend backend, Precision precision) {
    const Slot& started = slot(backend);
    if (started.state != DeviceState::running) return tuning::presumed_device_flops;
    return precision.is_double() ? started.attributes.fp64_flops : started.attributes.fp32_flops;
}

double emulated_flops(Backend backend) {
    const Slot& started = slot(backend);
    if (started.state != DeviceState::running) return 0;
    if (started.attributes.emulated_fp64_flops == 0) {
        warn_once(
            "TANDEM_FP64_EMULATION has no effect. It needs a GPU from sm_80 on but sm_103, CUDA 13.0 update 2 or "
            "later, and "
            "no variable of cuBLAS's that lifts the emulation's guard.");
    }
    return started.attributes.emulated_fp64_flops;
}

int owning_device(const DeviceLibrary& library, const Arguments& arguments) {
    std::optional<int> owner;
    for (const ArrayArgument& array : arguments.arrays()) {
        if (!array.space) continue;
        const int position = array.position;
        const auto [kind, device] = library.locate(array.data);
        if (array.space == Space::host) {
            if (kind == device::MemoryKind::device) throw bad_argument(position, "is in device memory, not the host's");
        } else if (reinterpret_cast<std::uintptr_t>(array.data) % array.precision.element_bytes() != 0) {
            throw bad_argument(position, "is not aligned to the size of its elements");
        } else if (kind == device::MemoryKind::device) {
            if (owner && *owner != device) throw bad_argument(position, "is on another device than the matrix");
            owner = device;
        } else if (kind != device::MemoryKind::managed) {
            throw bad_argument(position, "is in host memory, not the device's");
        }
    }
    if (owner) return *owner;
    const bool all_on_host = arguments.convention().space == Space::host;
    return all_on_host ? device_for_host_matrices(library) : library.current_device();
}

void require_host_outputs(Backend backend, const Arguments& arguments) {
    const auto is_hosts = [](const ArrayArgument& array) { return array.space == Space::host; };
    if (std::ranges::none_of(arguments.arrays(), is_hosts)) return;
    start_device(backend);
    if (device_state(backend) == DeviceState::running) owning_device(device_library(backend), arguments);
}

}  // namespace tandem::dispatch
