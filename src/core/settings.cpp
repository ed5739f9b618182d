#include "core/settings.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <mutex>

#include "core/error.hpp"
#include "core/lifetime.hpp"
#include "core/log.hpp"
#include "core/setting_syntax.hpp"

namespace tandem {
namespace {

using Entries = std::map<std::string, std::string, std::less<>>;

struct ProcessSettings {
    Entries entries;
    Entries environment;
    std::atomic<std::uint64_t> fingerprint = 0;  // of the environment that was read; 0 before that
    std::atomic<std::uint64_t> changes = 0;
};

struct ThreadSettings {
    Entries entries;
    std::shared_ptr<const Settings> snapshot;
    std::uint64_t changes_seen = 0;
};

enum class Given { not_known, none, some };
std::atomic<Given> settings_given = Given::not_known;

// It has no bearing on a tiny call, which must not get slower for it.
constexpr std::string_view set_by_tandem_run = "TANDEM_PBLAS_BLOCK";

// Differs once setenv has run. That replaces a pointer in environ, so no text needs reading.
std::uint64_t environment_fingerprint() {
    std::uint64_t sum = 1;
    for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
        sum += reinterpret_cast<std::uintptr_t>(*entry) * static_cast<std::uint64_t>(2 * (entry - environ) + 1);
    }
    return sum;
}

void read_environment(Environment when) {
    auto& process = per_process<ProcessSettings>();
    if (when == Environment::as_last_read && process.fingerprint != 0) return;
    const std::uint64_t fingerprint = environment_fingerprint();
    if (fingerprint == process.fingerprint) return;
    const std::lock_guard lock(table_mutex());
    for (const SettingSyntax& setting : setting_syntax()) {
        const char* value = secure_getenv(setting.name);  // a set-uid program must load and write nothing for us
        process.environment[setting.name] = value != nullptr ? value : "";
        if (value != nullptr && setting.name != set_by_tandem_run) settings_given = Given::some;
    }
    Given unread = Given::not_known;
    settings_given.compare_exchange_strong(unread, Given::none);
    ++process.changes;
    process.fingerprint = fingerprint;
}

// Empty if the setting is not given anywhere.
std::string given_value(const SettingSyntax& setting) {
    auto& process = per_process<ProcessSettings>();
    const Entries& local = per_thread<ThreadSettings>().entries;
    const std::lock_guard lock(table_mutex());
    for (const Entries* entries : std::array<const Entries*, 3>{&local, &process.entries, &process.environment}) {
        if (const auto entry = entries->find(setting.name); entry != entries->end()) return entry->second;
    }
    return "";
}

std::string refusal(const SettingSyntax& setting, const std::string& value) {
    return std::string(setting.name) + " cannot be \"" + value + "\": it accepts " + setting.accepts;
}

// Whether the setting has a usable value, which is then in `settings`.
bool apply(const SettingSyntax& setting, const std::string& value, Settings& settings) {
    if (value.empty()) return false;
    const bool usable = setting.read(value, settings);
    const std::string remark = usable ? setting.remark(value) : refusal(setting, value) + ". Using the default.";
    if (!remark.empty()) warn_once(remark);
    return usable;
}

const SettingSyntax* find_setting(std::string_view name) {
    const auto all = setting_syntax();
    const auto found = std::ranges::find(all, name, &SettingSyntax::name);
    return found != all.end() ? &*found : nullptr;
}

void store(Entries& entries, const char* name, const char* value) {
    if (value != nullptr) {
        entries[name] = value;
    } else {
        entries.erase(name);
    }
}

}  // namespace

std::shared_ptr<const Settings> current_settings(Environment environment) {
    read_environment(environment);
    auto& thread = per_thread<ThreadSettings>();
    const std::uint64_t changes = per_process<ProcessSettings>().changes;
    if (thread.snapshot == nullptr || thread.changes_seen != changes) {
        auto settings = std::make_shared<Settings>();
        for (const SettingSyntax& setting : setting_syntax()) apply(setting, given_value(setting), *settings);
        thread.snapshot = std::move(settings);
        thread.changes_seen = changes;
    }
    return thread.snapshot;
}

bool settings_are_default() noexcept { return settings_given == Given::none; }

void change_setting(Scope scope, std::string_view name, const char* value) {
    const SettingSyntax* setting = find_setting(name);
    if (setting == nullptr) throw bad_argument(1, "(name) must be one of " + setting_names());
    if (Settings trial; value != nullptr && !setting->read(value, trial)) {
        throw Error(-2, refusal(*setting, value));
    }
    settings_given = Given::some;
    if (scope == Scope::thread) {
        auto& thread = per_thread<ThreadSettings>();
        store(thread.entries, setting->name, value);
        thread.snapshot = nullptr;
    } else {
        auto& process = per_process<ProcessSettings>();
        const std::lock_guard lock(table_mutex());
        store(process.entries, setting->name, value);
        ++process.changes;
    }
}

std::optional<std::string> describe_setting(std::string_view name) {
    const SettingSyntax* setting = find_setting(name);
    if (setting == nullptr) return std::nullopt;
    read_environment(Environment::as_it_is);
    const std::string value = given_value(*setting);
    Settings trial;
    return apply(*setting, value, trial) ? value : setting->default_value;
}

std::string setting_names() {
    std::string names;
    for (const SettingSyntax& setting : setting_syntax()) names.append(names.empty() ? "" : " ").append(setting.name);
    return names;
}

}  // namespace tandem
