#include "launch.hpp"

#include <string>
#include <utility>

#include "support/random.hpp"

namespace tandem::simulator {
namespace {

std::string describe(const char* name, StreamId stream, const Access& access) {
    const Region& region = access.region;
    const Allocation* allocation = machine().memory.find(region.begin);
    std::string text = std::string(name) + " on queue " + std::to_string(stream);
    text += access.writes ? " writes " : " reads ";
    text += std::to_string(region.rows) + " x " + std::to_string(region.cols);
    text += region.element_bytes == 1 ? " bytes" : " elements";
    if (allocation == nullptr) return text + " of ordinary host memory";
    const Index offset = region.begin - allocation->region().begin;
    text += " at (" + std::to_string(offset % region.pitch / region.element_bytes);
    text += ", " + std::to_string(offset / region.pitch);
    return text + (allocation->on_device() ? ") of a device allocation" : ") of a pinned allocation");
}

// The seed also sets the device's pace: it runs some pending work after every launch, or as rarely as one in eight.
void run_ahead(std::uint64_t seed, Index ordinal) {
    const support::Random random(seed);
    if (random.bits(ordinal, 0) % (1 + seed % 8) != 0) return;
    Schedule& schedule = machine().schedule;
    const std::size_t pending = schedule.pending();
    const std::exception_ptr failure = schedule.run(schedule.after_any_task(random.bits(ordinal, 1)));
    machine().counters.early_operations += static_cast<Index>(pending - schedule.pending());
    if (failure) std::rethrow_exception(failure);
}

}  // namespace

Launch::Launch(device::Queue& queue, const char* name, Engine engine)
    : lock_(machine().enter()), queue_(queue.state()), task_{name, {}, {}, {}} {
    machine().check_alive(queue_);
    require(engine <= Engine::transpose || queue_.role != device::Queue::Role::copy, "is on a queue for copies");
    require(engine != Engine::level3 || queue_.role.has_value(), "is on a borrowed queue");
    require(engine == Engine::copy || queue_.device == device::current_device(), "is on a queue of another device");
}

void Launch::require(bool condition, const char* complaint) const {
    if (!condition) throw machine().violation(std::string(task_.name) + " " + complaint);
}

const Allocation& Launch::device_allocation(const Region& region) const {
    const Allocation* allocation = machine().memory.find(region.begin);
    require(allocation != nullptr && allocation->on_device(), "has a view that is not in live device memory");
    require(allocation->holds(region), "has a view that runs past the end of its allocation");
    require(allocation->location().device == queue_.device, "has a view on another device");
    return *allocation;
}

void Launch::declare(const Access& access) {
    for (const Access& other : task_.accesses)
        require(!conflict(access, other), "has an output that overlaps an input");
    task_.accesses.push_back(access);
}

void Launch::submit(std::function<void()> work) {
    if (const Race race = machine().schedule.find_race(queue_.stream, task_); race.rival != nullptr) {
        throw machine().violation("a wait is missing: " + describe(task_.name, queue_.stream, *race.access) +
                                  ", while " + describe(race.rival->name, race.rival_stream, *race.rival_access));
    }
    const auto ordinal = ++machine().counters.operations;
    if (ordinal == machine().faults.failing_operation) {
        throw Error(TANDEM_ERROR_DEVICE_FAILED, std::string("simulator: ") + task_.name + " failed, as arranged");
    }
    task_.fatal = ordinal == machine().faults.fatal_operation;
    task_.work = std::move(work);
    machine().schedule.append(queue_.stream, std::move(task_));
    if (const std::uint64_t seed = machine().faults.schedule_seed; seed != 0) run_ahead(seed, ordinal);
}

}  // namespace tandem::simulator
