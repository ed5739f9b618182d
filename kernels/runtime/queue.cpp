#include <tuple>

#include "core/error.hpp"
#include "device/emulation.hpp"
#include "runtime/queue_state.hpp"
#include "runtime/scratch.hpp"
#include "tuning.hpp"

namespace tandem::device {

using kernels::check;

struct Event::State {
    cudaEvent_t event = nullptr;

    explicit State(unsigned flags) {
        kernels::check_underway(cudaEventCreateWithFlags(&event, flags), "creating an event");
    }
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() { kernels::succeeded(cudaEventDestroy(event)); }
};

void Event::synchronize() const {
    if (state_) check(cudaEventSynchronize(state_->event), "work on the GPU");
}

double Event::seconds_since(const Event& earlier) const {
    float ms = 0;
    check(cudaEventElapsedTime(&ms, earlier.state_->event, state_->event), "reading an event's time");
    return ms / 1e3;
}

namespace {

Event record_event(cudaStream_t stream, unsigned flags) {
    auto point = std::make_shared<Event::State>(flags);
    check(cudaEventRecord(point->event, stream), "recording an event");
    return Event(std::move(point));
}

void create_stream(Queue::State& state, Queue::Role role) {
    state.context = current_context();
    int lowest = 0;
    int highest = 0;
    check(cudaDeviceGetStreamPriorityRange(&lowest, &highest), "querying stream priorities");
    const int priority = role == Queue::Role::bulk   ? lowest
                         : role == Queue::Role::side ? (lowest + highest) / 2
                                                     : highest;
    check(cudaStreamCreateWithPriority(&state.stream, cudaStreamNonBlocking, priority), "creating a stream");
    state.owned_stream.reset(state.stream);
}

void create_scratch(Queue::State& state) {
    static_assert(kernels::tuning::scratch_bytes < kernels::tuning::queue_bytes);
    constexpr std::size_t bytes = kernels::ticket_bytes + kernels::tuning::queue_bytes;
    state.scratch.reset(static_cast<std::byte*>(allocate_workspace(bytes)));
    if (!state.scratch) throw Error(TANDEM_ERROR_DEVICE_MEMORY, "the GPU has no room for a queue's workspace");
    kernels::clear_tickets(state.scratch.get(), state.stream);
}

}  // namespace

Queue::Queue(Role role) : state_(std::make_unique<State>()) {
    create_stream(*state_, role);
    state_->yields = role == Role::bulk;
    if (role == Role::copy) return;
    create_scratch(*state_);  // first, since it finds a full GPU at less cost
    state_->cublas = kernels::share_cublas_handle();
}

Queue::Queue(CUstream_st* stream) : state_(std::make_unique<State>()) { state_->stream = stream; }

Queue::~Queue() {
    if (!state_->owned_stream || is_alive(state_->context)) return;
    std::ignore = state_->owned_stream.release();
    std::ignore = state_->scratch.release();
    std::ignore = state_->emulation_workspace.release();
}

Event Queue::record() { return record_event(state_->stream, cudaEventDisableTiming); }

Event Queue::record_time() { return record_event(state_->stream, cudaEventDefault); }

void Queue::wait_for(const Event& event) {
    if (event.state()) check(cudaStreamWaitEvent(state_->stream, event.state()->event), "ordering two streams");
}

bool Queue::take_emulation_workspace() {
    auto& workspace = state_->emulation_workspace;
    if (!workspace) workspace.reset(static_cast<std::byte*>(allocate_workspace(emulation_bytes)));
    return workspace != nullptr;
}

void Queue::drop_emulation_workspace() { state_->emulation_workspace.reset(); }

void Queue::synchronize() { check(cudaStreamSynchronize(state_->stream), "work on the GPU"); }

}  // namespace tandem::device
