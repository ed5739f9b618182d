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

}  // namespace

// A line is "ID:CONTROLLERS:PATH", with no controllers in version 2. A container may have its own group mounted as the
// top one, so that the folders along that path do not exist.
std::optional<Index> cpu_quota(const std::string& root) {
    std::optional<Index> tightest;
    const auto visit = [&](const std::string& group) {
        if (const auto quota = quota_in(group)) tightest = std::min(*quota, tightest.value_or(*quota));
    };
    std::ifstream lines(root + "/proc/self/cgroup");
    for (std::string id, controllers, path;
         std::getline(lines, id, ':') && std::getline(lines, controllers, ':') && std::getline(lines, path);) {
        if (!controllers.empty() && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
        std::string group = root + "/sys/fs/cgroup/";
        const std::size_t top = group.append(controllers).size();
        for (group += path; group.size() > top; group.resize(group.rfind('/'))) visit(group);
        visit(group);
    }
    return tightest;
}

}  // namespace tandem
