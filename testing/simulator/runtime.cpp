// device/runtime.hpp and the tests' controls, for the simulator.
#include "device/runtime.hpp"

#include <chrono>
#include <thread>

#include "machine.hpp"

namespace tandem::device {
namespace {

using simulator::machine;

constexpr std::size_t memory_bytes = std::size_t{64} << 30;
constexpr double peak_flops = 50e12;  // a large GPU's, so that the cost model decides as it would beside one
constexpr double emulated_flops = peak_flops / 2;  // as on an H100

thread_local int selected_device = 0;

void release_as(MemoryKind kind, void* memory) {
    if (memory == nullptr) return;
    const std::lock_guard lock(machine().mutex);
    machine().note_if_capturing("a release");
    const simulator::Allocation* allocation = machine().memory.find(simulator::address_of(memory));
    if (allocation == nullptr || allocation->pointer() != memory || allocation->location().kind != kind) {
        machine().violation("released memory that was not allocated in that way");
        return;
    }
    machine().schedule.run(machine().schedule.last_use(allocation->region()));
    machine().memory.release(*allocation);
}

// It takes a while, as CUDA's does, and other threads run on meanwhile.
void shut_down() {
    std::unique_lock lock(machine().mutex);
    if (!machine().faults.fragile_exit) return;
    machine().shut_down = true;
    lock.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
}

}  // namespace

void start(const host::Lapack& (*host_lapack)()) {
    const auto lock = machine().enter();
    machine().host_lapack = host_lapack;
    std::atexit(shut_down);
}

int device_count() { return simulator::device_count; }

int current_device() { return selected_device; }

void select_device(int device) {
    if (device < 0 || device >= simulator::device_count) {
        throw Error(TANDEM_ERROR_NO_DEVICE, "simulator: there is no device " + std::to_string(device));
    }
    selected_device = device;
}

DriverContext current_context() {
    const std::lock_guard lock(machine().mutex);
    return machine().context_of(selected_device);
}

DriverContext bound_context() noexcept { return current_context(); }

// Nothing here waits for another's work, so there is one for all, and a reset strikes every kind of call.
DriverContext context_for_host_matrices(int device) {
    const std::lock_guard lock(machine().mutex);
    return machine().context_of(device);
}

void bind_context(const DriverContext& context) noexcept {
    const std::lock_guard lock(machine().mutex);
    if (!machine().is_alive(context)) machine().violation("a context is bound after its reset");
    selected_device = static_cast<int>(context.id % simulator::device_count);
}

bool is_alive(const DriverContext& context) noexcept {
    const std::lock_guard lock(machine().mutex);
    return machine().is_alive(context);
}

OutsideCapture::OutsideCapture() : previous_mode_(simulator::Machine::outside_capture++) {}
OutsideCapture::~OutsideCapture() { simulator::Machine::outside_capture = previous_mode_; }

Attributes attributes(int /*device*/) {
    const std::lock_guard lock(machine().mutex);
    return {"simulator", memory_bytes, peak_flops, peak_flops, emulated_flops, machine().faults.runs_ptx};
}

Location locate(const void* address) {
    const auto lock = machine().enter();
    const simulator::Allocation* allocation = machine().memory.find(simulator::address_of(address));
    return allocation != nullptr ? allocation->location() : Location{};
}

std::size_t free_bytes() {
    const auto lock = machine().enter();
    const std::size_t limit = std::min(memory_bytes, machine().faults.device_bytes);
    return limit - std::min(limit, machine().memory.device_bytes());
}

void* allocate(std::size_t bytes) {
    const auto lock = machine().enter();
    machine().note_if_capturing("an allocation");
    if (++machine().counters.allocations == machine().faults.failing_allocation) return nullptr;
    const std::size_t limit = std::min(memory_bytes, machine().faults.device_bytes);
    if (bytes > limit || machine().memory.device_bytes() > limit - bytes) return nullptr;
    void* memory = machine().memory.allocate({MemoryKind::device, selected_device}, bytes);
    std::size_t& peak = machine().counters.peak_device_bytes;
    peak = std::max(peak, machine().memory.device_bytes());
    return memory;
}

void* allocate_workspace(std::size_t bytes) { return allocate(bytes); }

void* allocate_pinned(std::size_t bytes) {
    const auto lock = machine().enter();
    machine().note_if_capturing("an allocation");
    if (++machine().counters.pinned_allocations == machine().faults.failing_pinned_allocation) return nullptr;
    if (machine().faults.refuse_pinning || bytes > memory_bytes) return nullptr;
    return machine().memory.allocate({MemoryKind::pinned, selected_device}, bytes);
}

void release(void* memory) noexcept { release_as(MemoryKind::device, memory); }
void release_pinned(void* memory) noexcept { release_as(MemoryKind::pinned, memory); }
void release_scratch() {}

void* allocate_pinned_workspace(std::size_t bytes) { return allocate_pinned(bytes); }

void release_pinned_workspace(void* memory, std::size_t /*bytes*/, const DriverContext& owner) noexcept {
    if (is_alive(owner)) release_pinned(memory);
}

}  // namespace tandem::device

namespace tandem::simulator {
namespace {

void arrange(const Faults& faults) {
    const std::lock_guard lock(machine().mutex);
    machine().faults = faults;
    machine().counters = {};
    machine().counters.peak_device_bytes = machine().memory.device_bytes();
    machine().schedule.recover();
}

Counters counters() {
    const std::lock_guard lock(machine().mutex);
    Counters result = machine().counters;
    result.device_bytes = machine().memory.device_bytes();
    result.pinned_bytes = machine().memory.pinned_bytes();
    result.pending_operations = machine().schedule.pending();
    result.events = machine().events;
    result.emulation_workspaces = machine().emulation_workspaces;
    return result;
}

void reset_device() {
    const std::lock_guard lock(machine().mutex);
    if (machine().schedule.pending() > 0) machine().violation("the device is reset with work pending");
    machine().memory.release_all_of(device::current_device());
    ++machine().resets.at(device::current_device());
    machine().schedule.recover();
}

bool grants_host_allocation() {
    if (MachineMutex::held_by_this_thread()) return true;
    const std::lock_guard lock(machine().mutex);
    const std::int64_t ordinal = ++machine().counters.host_allocations;
    const std::int64_t shortage = machine().faults.host_shortage;
    // The allocation itself, the exception that reports it, and the second try.
    if (shortage > 0 && ordinal >= shortage && ordinal < shortage + 3) return false;
    return ordinal != machine().faults.failing_host_allocation;
}

constexpr Controls controls{
    arrange, counters, device::current_device, device::select_device, reset_device, grants_host_allocation};

}  // namespace
}  // namespace tandem::simulator

const tandem::simulator::Controls* tandem_simulator_controls() { return &tandem::simulator::controls; }
