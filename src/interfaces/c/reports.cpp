// Settings, and what Tandem can tell about itself and its latest call.
#include <limits>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

#include "core/lifetime.hpp"
#include "dispatch/boundary.hpp"
#include "dispatch/devices.hpp"
#include "host/search.hpp"

namespace tandem::dispatch {
namespace {

int set(Scope scope, const char* name, const char* value) {
    return guarded([&] { change_setting(scope, name != nullptr ? name : "", value); });
}

std::string describe_phases() {
    std::ostringstream text;
    text.imbue(std::locale::classic());
    text << std::fixed;
    for (const auto& [name, begin, end] : Reports::latest().statistics.phases) {
        text << 1e3 * begin << ' ' << 1e3 * end << ' ' << name << '\n';
    }
    return text.str();
}

std::optional<std::string> describe(std::string_view key) {
    try {
        if (key == "version") return TANDEM_VERSION;
        if (key == "settings") return setting_names();
        if (key == "phases") return describe_phases();
        if (key == "host_lapack") return host::find_lapack(current_settings()->host_lapack).description();
        if (key != "device") return describe_setting(key);
        const DeviceLibrary& library = device_library(current_settings()->backend);
        return library.attributes(library.current_device()).name;
    } catch (const Error& error) {
        return std::string("none: ") + error.what();
    }
}

}  // namespace
}  // namespace tandem::dispatch

using namespace tandem;
using namespace tandem::dispatch;

int tandem_set(const char* name, const char* value) { return set(Scope::process, name, value); }
int tandem_set_local(const char* name, const char* value) { return set(Scope::thread, name, value); }

const char* tandem_query(const char* key) {
    const char* text = nullptr;
    guarded([&] {
        if (const auto answer = describe(key != nullptr ? key : ""))
            text = (per_thread<Reports>().answer = *answer).c_str();
    });
    return text;
}

const char* tandem_strerror(int code) {
    switch (code) {
        case 0: return "success";
        case TANDEM_ERROR_NO_DEVICE: return "no usable GPU";
        case TANDEM_ERROR_DEVICE_MEMORY: return "not enough device memory";
        case TANDEM_ERROR_HOST_MEMORY: return "not enough host memory";
        case TANDEM_ERROR_DEVICE_FAILED: return "the device failed";
        case TANDEM_ERROR_NO_HOST_LAPACK: return "no host LAPACK";
        case TANDEM_ERROR_TOO_LARGE: return "the problem is too large";
        case TANDEM_ERROR_INTERNAL: return "a fault in Tandem";
        default: break;
    }
    if (code > 0) return "the matrix is singular or not finite, or its eigenvalues did not converge";
    return code > TANDEM_ERROR_NO_DEVICE ? "bad argument" : "unknown code";
}

const char* tandem_last_error() {
    const char* text = "";
    guarded([&] { text = per_thread<Reports>().error.c_str(); });
    return text;
}

const char* tandem_last_path() {
    const char* text = "";
    guarded([&] { text = Reports::latest().path; });
    return text;
}

double tandem_last_statistic(const char* name) {
    Statistics last;
    guarded([&] { last = Reports::latest().statistics; });
    const std::string_view key = name != nullptr ? name : "";
    if (key == "cpu_panel_ms") return 1e3 * last.cpu_panel_seconds;
    if (key == "fallbacks") return static_cast<double>(last.fallbacks);
    if (key == "device_bytes") return static_cast<double>(last.device_bytes);
    if (key == "pinned_bytes") return static_cast<double>(last.pinned_bytes);
    return std::numeric_limits<double>::quiet_NaN();
}
