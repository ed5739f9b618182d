#include "core/cgroup.hpp"

#include <algorithm>
#include <fstream>

namespace tandem {
namespace {

// Without a quota, version 2 has "max" for its microseconds, and version 1 has -1.
std::optional<Index> quota_in(const std::string& group) {
    Index microseconds = 0;
    Index period = 0;
    if (!(std::ifstream(group + "/cpu.max") >> microseconds >> period)) {
        std::ifstream(group + "/cpu.cfs_quota_us") >> microseconds;
        std::ifstream(group + "/cpu.cfs_period_us") >> period;
    }
    return microseconds > 0 && period > 0 ? std::optional((microseconds - 1) / period + 1) : std::nullopt;
}

// In a file whose lines each start with a name and a number.
std::optional<Index> entry_in(const std::string& file, const std::string& wanted) {
    std::ifstream lines(file);
    Index number = 0;
    for (std::string name, rest; lines >> name >> number; std::getline(lines, rest)) {
        if (name == wanted) return number;
    }
    return std::nullopt;
}

// A group's use includes cached files, of which the inactive ones make way.
std::optional<Index> memory_left_in(const std::string& group) {
    const auto left = [&](const char* limit_file, const char* use_file, const char* cache) -> std::optional<Index> {
        Index limit = 0;
        Index used = 0;
        if (!(std::ifstream(group + limit_file) >> limit) || !(std::ifstream(group + use_file) >> used)) return {};
        used -= std::min(used, entry_in(group + "/memory.stat", cache).value_or(0));
        return limit - std::min(limit, used);
    };
    const auto in_version_2 = left("/memory.max", "/memory.current", "inactive_file");
    return in_version_2 ? in_version_2
                        : left("/memory.limit_in_bytes", "/memory.usage_in_bytes", "total_inactive_file");
}

// A line is "ID:CONTROLLERS:PATH", with no controllers in version 2. A container may have its own group mounted as the
// top one, so that the folders along that path do not exist.
std::optional<Index> least_in_groups(const std::string& root, const std::string& controller,
                                     std::optional<Index> (*read)(const std::string& group)) {
    std::optional<Index> least;
    const auto visit = [&](const std::string& group) {
        if (const auto number = read(group)) least = std::min(*number, least.value_or(*number));
    };
    std::ifstream lines(root + "/proc/self/cgroup");
    for (std::string id, controllers, path;
         std::getline(lines, id, ':') && std::getline(lines, controllers, ':') && std::getline(lines, path);) {
        if (!controllers.empty() && (',' + controllers + ',').find(',' + controller + ',') == std::string::npos)
            continue;
        std::string group = root + "/sys/fs/cgroup/";
        const std::size_t top = group.append(controllers).size();
        for (group += path; group.size() > top; group.resize(group.rfind('/'))) visit(group);
        visit(group);
    }
    return least;
}

}  // namespace

std::optional<Index> cpu_quota(const std::string& root) { return least_in_groups(root, "cpu", quota_in); }

std::optional<Index> spare_memory(const std::string& root) {
    const std::optional<Index> in_groups = least_in_groups(root, "memory", memory_left_in);
    const std::optional<Index> kibibytes = entry_in(root + "/proc/meminfo", "MemAvailable:");
    if (!kibibytes) return in_groups;
    return std::min(1024 * *kibibytes, in_groups.value_or(1024 * *kibibytes));
}

}  // namespace tandem
