// The device that the drivers run on, if there is one.
#pragma once

#include <stdexcept>
#include <string>

#include "programs/peers/peers.hpp"

namespace tandem::programs {

class NoDevice : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

// tandem_query's answer, or "" if it has none.
std::string query(const char* key);

bool have_device();
bool have_gpu();  // a device other than the simulator

// These throw NoDevice, saying that `user` needs one.
void require_device(const std::string& user);
void require_gpu(const std::string& user);

// Loads the peers' module at first use. Needs a GPU.
Cuda& cuda();

// Releases what cuda() has made. That cannot wait for static destructors, by which time CUDA's libraries have shut
// down.
struct CudaScope {
    CudaScope() = default;
    CudaScope(const CudaScope&) = delete;
    CudaScope& operator=(const CudaScope&) = delete;
    ~CudaScope();
};

// The time that the device takes over what `enqueue` gives it: by CUDA events, or on the simulator by the wall clock.
double device_ms(const std::function<void()>& enqueue);

}  // namespace tandem::programs
