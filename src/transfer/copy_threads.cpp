#include "transfer/copy_threads.hpp"

#include <pthread.h>

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "core/affinity.hpp"
#include "core/error.hpp"
#include "core/signals.hpp"
#include "device/runtime.hpp"

namespace tandem {
namespace {

std::atomic<int> unfinished_tasks = 0;

}  // namespace

PendingCopy::~PendingCopy() {
    for (const std::future<void>& thread : threads_) {
        if (thread.valid()) thread.wait();
    }
}

void PendingCopy::wait() {
    for (std::future<void>& thread : threads_) {
        if (thread.valid()) thread.get();
    }
}

class CopyThreads::Thread {
public:
    explicit Thread(Index number) : number_(number) {}

    std::future<void> post(const Job& job) {
        // The job's events must end before the call does: by then the program may be resetting CUDA, or exiting.
        std::packaged_task<void()> task([this, held = job]() mutable { run(std::exchange(held, nullptr)); });
        std::future<void> done = task.get_future();
        const std::lock_guard lock(mutex_);
        tasks_.push_back(std::move(task));
        ++unfinished_tasks;
        posted_.notify_one();
        return done;
    }

private:
    void run(const Job& job) {
        device::bind_context(context_);
        const device::OutsideCapture outside_capture;
        try {
            job(number_, queue_);
        } catch (...) {
            queue_.synchronize();  // its copies must not outlive the memory that they use
            throw;
        }
        queue_.synchronize();
    }

    void serve(const std::stop_token& stop) {
        pthread_setname_np(pthread_self(), "tandem-copy");
        std::unique_lock lock(mutex_);
        while (posted_.wait(lock, stop, [this] { return !tasks_.empty(); })) {
            std::packaged_task<void()> task = std::move(tasks_.front());
            tasks_.pop_front();
            lock.unlock();
            task();
            --unfinished_tasks;
            lock.lock();
        }
    }

    Index number_;
    device::DriverContext context_ = device::current_context();
    device::Queue queue_{device::Queue::Role::copy};
    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::deque<std::packaged_task<void()>> tasks_;
    std::jthread thread_{[this](const std::stop_token& stop) { serve(stop); }};
};

CopyThreads::CopyThreads(cpu_set_t (*process_mask)()) : process_mask_(process_mask) {}
CopyThreads::~CopyThreads() = default;

void CopyThreads::reserve(Index threads) {
    if (std::ssize(threads_) >= threads) return;
    const AffinityWidened widened(process_mask_());
    try {
        while (std::ssize(threads_) < threads) {
            const SignalsBlocked blocked;
            threads_.push_back(std::make_unique<Thread>(std::ssize(threads_)));
        }
    } catch (const std::system_error& error) {
        throw Error(TANDEM_ERROR_HOST_MEMORY, std::string("cannot start a copy thread: ") + error.what());
    }
}

PendingCopy CopyThreads::start(Index threads, const Job& job) {
    reserve(threads);
    PendingCopy pending;
    pending.threads_.reserve(threads);
    for (Index thread = 0; thread < threads; ++thread) pending.threads_.push_back(threads_[thread]->post(job));
    return pending;
}

bool CopyThreads::any_is_busy() { return unfinished_tasks > 0; }

}  // namespace tandem
