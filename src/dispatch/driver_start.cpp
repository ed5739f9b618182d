#include "dispatch/driver_start.hpp"

#include <dlfcn.h>

#include <atomic>
#include <chrono>
#include <memory>
#include <system_error>
#include <thread>

#include "core/loading.hpp"

namespace tandem::dispatch {
namespace {

// The driver begins by loading libraries of its own, for which it would have to wait until all of cuBLAS is there.
constexpr std::chrono::milliseconds drivers_head_start{20};

// A call from a library's constructor holds the loader's lock throughout. This thread then never gets past dladdr, and
// nobody must wait for it.
void load_unless_claimed(const std::string& path, const std::shared_ptr<std::atomic<bool>>& claimed) {
    std::this_thread::sleep_for(drivers_head_start);
    if (*claimed) return;
    Dl_info ignored{};
    dladdr(&drivers_head_start, &ignored);
    if (claimed->exchange(true)) return;
    const Loading loading;
    dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
}

}  // namespace

void start_driver_beside_loading(void* driver, const std::string& device_library) {
    const auto initialise = reinterpret_cast<int (*)(unsigned flags)>(dlsym(driver, "cuInit"));
    if (initialise == nullptr) return;
    const auto claimed = std::make_shared<std::atomic<bool>>(false);
    try {
        std::thread loader(load_unless_claimed, device_library, claimed);
        initialise(0);
        claimed->exchange(true) ? loader.join() : loader.detach();
    } catch (const std::system_error&) {  // without a second thread, the two come in turn
    }
}

}  // namespace tandem::dispatch
