#include "api/entries.hpp"

#include <string_view>

namespace tandem::api {
namespace {

// The names say how wide the caller's integers are, except for the plain ones, where only the displaced library knows.
PrivateEntries::Host host_for(host::Family family, const void* caller) {
    const std::string setting = current_settings(Environment::as_last_read)->host_lapack;
    const host::Lapack* chosen =
        setting.empty() ? nullptr : &host::find_lapack(setting);  // loaded before we look around
    const host::Lapack* displaced = host::find_displaced_lapack(family, caller);
    const bool wide = displaced != nullptr ? displaced->wide() : host::is_ilp64(family);
    if (chosen == nullptr) chosen = displaced != nullptr ? displaced : &host::find_lapack(setting);
    return {chosen, wide};
}

constexpr PrivateEntries private_entries{{}, host_for};

}  // namespace
}  // namespace tandem::api

const tandem::api::PrivateEntries* tandem_private_entries(const char* version) {
    return std::string_view(version) == TANDEM_VERSION ? &tandem::api::private_entries : nullptr;
}
