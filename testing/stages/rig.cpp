#include "rig.hpp"

#include <string>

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

Plan eigen_plan(char precision, Index n, std::optional<Index> block_size) {
    Settings settings;
    settings.panel = Panel::gpu;
    settings.block_size = block_size;
    const Problem problem{.routine = Routine::heevd, .precision = precision, .m = n, .n = n, .vectors = true};
    const device::Attributes device = device::attributes(device::current_device());
    return plan_call(settings, problem, problem.double_precision() ? device.fp64_flops : device.fp32_flops);
}

Rig::Rig(const Plan& initial) : call_{.plan = initial, .lapack = &host_lapack()}, context(call_, Space::host) {}

}  // namespace tandem::stages
