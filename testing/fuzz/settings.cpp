// Gives the same text to every setting. One that refuses it must change nothing, and one that accepts it must stay
// within what the planner relies on.
#include <cstdint>
#include <cstdlib>
#include <tuple>

#include "core/setting_syntax.hpp"

namespace {

using tandem::Settings;

auto fields(const Settings& s) {
    return std::tie(s.offload, s.min_size, s.backend, s.panel, s.cpu_share, s.eig_stages, s.block_size, s.tune,
                    s.gpu_memory, s.pinned_memory, s.threads, s.host_lapack, s.phases, s.log, s.log_file);
}

bool is_usable(const Settings& s) {
    for (const auto& [key, value] : s.tune) {
        if (value < (key.ends_with(".min_size") ? 0 : 1)) return false;
    }
    const double share = s.cpu_share.value_or(0);
    return s.min_size.value_or(0) >= 0 && s.block_size.value_or(1) >= 1 && s.threads.value_or(1) >= 1 && share >= 0 &&
           share <= 1;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    for (const tandem::SettingSyntax& setting : tandem::setting_syntax()) {
        Settings settings;
        const bool accepted = setting.read(text, settings);
        if (accepted ? !is_usable(settings) : fields(settings) != fields(Settings{})) std::abort();
    }
    return 0;
}
