#include "programs/device.hpp"

#include <dlfcn.h>

#include <filesystem>
#include <memory>

#include "programs/timing.hpp"
#include "support/device_dense.hpp"

namespace tandem::programs {
namespace {

std::unique_ptr<Cuda> peers;

// The module stays loaded until the program ends, since CUDA cannot be unloaded.
std::unique_ptr<Cuda> load_peers() {
    const auto path = std::filesystem::canonical("/proc/self/exe").parent_path() / TANDEM_PEERS_FROM_PROGRAM;
    void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* entry = module ? dlsym(module, "tandem_make_peers") : nullptr;
    if (!entry) throw NoDevice(std::string("cannot load the cuSOLVER and cuBLAS peers: ") + dlerror());
    return std::unique_ptr<Cuda>(reinterpret_cast<decltype(&tandem_make_peers)>(entry)());
}

}  // namespace

std::string query(const char* key) {
    const char* answer = tandem_query(key);
    return answer ? answer : "";
}

bool have_device() {
    static const bool present = !query("device").starts_with("none");
    return present;
}

bool have_gpu() { return have_device() && query("TANDEM_BACKEND") != "sim"; }

void require_device(const std::string& user) {
    if (!have_device()) throw NoDevice(user + " needs a GPU, or TANDEM_BACKEND=sim; the device is " + query("device"));
}

void require_gpu(const std::string& user) {
    if (!have_gpu()) throw NoDevice(user + " needs a GPU; the device is " + query("device"));
}

Cuda& cuda() {
    if (!peers) peers = load_peers();
    return *peers;
}

CudaScope::~CudaScope() { peers.reset(); }

double device_ms(const std::function<void()>& enqueue) {
    if (have_gpu()) return cuda().device_ms(enqueue);
    // A copy is the public API's way to wait for the stream.
    const support::DeviceDense<float> marker(1, 1);
    marker.download();
    return wall_ms([&] {
        enqueue();
        marker.download();
    });
}

}  // namespace tandem::programs
