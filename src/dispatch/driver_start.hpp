#pragma once

#include <string>

namespace tandem::dispatch {

// Initialises NVIDIA's driver, while another thread loads the device library and with it cuBLAS. Each takes about a
// tenth of a second. This only gets ahead with work: the usual steps follow, and report any failure.
void start_driver_beside_loading(void* driver, const std::string& device_library);

}  // namespace tandem::dispatch
