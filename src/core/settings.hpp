// The TANDEM_* settings. docs/reference/settings.md gives their meaning.
#pragma once

#include <cstddef>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/emulation.hpp"
#include "core/scalar.hpp"

namespace tandem {

enum class Offload { automatic, always, never };
enum class Backend { cuda, sim };
enum class Panel { automatic, cpu, gpu };
enum class EigStages { automatic, one, two };

inline constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

struct Settings {
    Offload offload = Offload::automatic;
    std::optional<Index> min_size;
    std::optional<Index> callers;
    Backend backend = Backend::cuda;
    Panel panel = Panel::automatic;
    std::optional<double> cpu_share;
    EigStages eig_stages = EigStages::automatic;
    Emulation emulation = Emulation::off;
    std::optional<Index> block_size;
    std::optional<Index> slab_size;
    std::optional<Index> pblas_block;
    std::map<std::string, Index, std::less<>> tune;  // "dgetrf.block" and the like
    std::size_t gpu_memory = unlimited;
    std::size_t pinned_memory = unlimited;
    std::optional<Index> threads;
    std::string host_lapack;
    bool phases = false;
    bool log = false;
    bool gather = true;
    std::string log_file;
};

// Reading the environment races with setenv in another thread, which a program that knows nothing of Tandem is free to
// call.
enum class Environment { as_it_is, as_last_read };

// The settings in force for this thread. Cheap while nothing has changed.
std::shared_ptr<const Settings> current_settings(Environment environment = Environment::as_it_is);

// True from the first reading of the environment until any setting is given, anywhere. It takes one load.
bool settings_are_default() noexcept;

enum class Scope { process, thread };

// A null value removes the entry. Throws bad_argument 1 for an unknown name, 2 for a value that makes no sense.
void change_setting(Scope scope, std::string_view name, const char* value);

// The value in force as the user would write it; nothing for an unknown name.
std::optional<std::string> describe_setting(std::string_view name);

// All the names, separated by spaces.
std::string setting_names();

}  // namespace tandem
