#include "dispatch/background_start.hpp"

#include <dlfcn.h>
#include <pthread.h>

#include <atomic>
#include <exception>

#include "core/affinity.hpp"
#include "core/signals.hpp"
#include "dispatch/devices.hpp"
#include "dispatch/exit_delay.hpp"
#include "host/resources.hpp"

namespace tandem::dispatch {
namespace {

// A process has at most one such thread. The start falls to it or to its maker, whichever claims it first.
std::atomic<bool> has_thread = false;
std::atomic<bool> claimed = false;

void start_unless_exiting(Backend backend) noexcept {
    try {
        if (const ExitDelay exit_delay; !exit_delay.too_late()) start_device(backend);
    } catch (const std::exception&) {  // out of memory, so a later call tries again
    }
}

// A call from a library's constructor holds the loader's lock throughout. The thread then never gets past dladdr, and
// nobody must wait for it.
void start_if_possible(Backend backend) {
    pthread_setname_np(pthread_self(), "tandem-start");
    Dl_info ignored{};
    dladdr(&claimed, &ignored);
    if (!claimed.exchange(true)) start_unless_exiting(backend);
}

}  // namespace

// Only the calling thread knows which GPU it has chosen.
BackgroundStart::BackgroundStart(Backend backend) noexcept : backend_(backend) {
    try {
        if (!device_may_exist(backend) || thread_has_context(backend) || has_thread.exchange(true)) return;
        const AffinityWidened widened(host::process_mask());
        const SignalsBlocked blocked;
        thread_ = std::thread(start_if_possible, backend);
    } catch (const std::exception&) {  // the start then follows the call
    }
}

BackgroundStart::~BackgroundStart() {
    const ExitDelay exit_delay;  // CUDA has work to do as a thread ends
    if (thread_.joinable()) claimed.exchange(true) ? thread_.join() : thread_.detach();
    if (!exit_delay.too_late()) start_unless_exiting(backend_);
}

}  // namespace tandem::dispatch
