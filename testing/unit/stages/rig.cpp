#include "rig.hpp"

#include <string>

#include "host/resources.hpp"
#include "host/search.hpp"

namespace tandem::stages {
namespace {

const host::Lapack& host_lapack() {
    static const host::Lapack& found = host::find_lapack("");
    return found;
}

std::optional<std::string> reason_for_no_device() {
    try {
        device::start(host_lapack);
        return std::nullopt;
    } catch (const Error& error) {
        if (error.code() != TANDEM_ERROR_NO_DEVICE) throw;
        return error.what();
    }
}

}  // namespace

void StageTest::SetUp() {
    static const std::optional<std::string> reason = reason_for_no_device();
    if (reason) GTEST_SKIP() << "skipped, since there is no GPU: " << *reason;
}

bool on_simulator() { return device::attributes(device::current_device()).name == "simulator"; }

Machine machine_under(const Settings& settings, Precision precision) {
    const device::Attributes device = device::attributes(device::current_device());
    return {settings,
            precision,
            {},
            host_flops(precision, host::cores().of_blas),
            precision.is_double() ? device.fp64_flops : device.fp32_flops};
}

Settings with_gpu_panels(std::optional<Index> block_size) {
    Settings settings;
    settings.panel = Panel::gpu;
    settings.block_size = block_size;
    return settings;
}

Rig::Rig() : call_{{}, &host_lapack()}, context(call_) {}

}  // namespace tandem::stages
