#include "transfer/crew.hpp"

#include <pthread.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <system_error>
#include <thread>
#include <utility>

#include "core/error.hpp"
#include "device/runtime.hpp"

namespace tandem {

Ticket::~Ticket() {
    for (const std::future<void>& lane : lanes_) {
        if (lane.valid()) lane.wait();
    }
}

void Ticket::wait() {
    for (std::future<void>& lane : lanes_) {
        if (lane.valid()) lane.get();
    }
}

class Crew::Lane {
public:
    explicit Lane(Index number) : number_(number) {}

    std::future<void> post(const Job& job) {
        std::packaged_task<void()> task([this, job] { run(job); });
        std::future<void> done = task.get_future();
        const std::lock_guard lock(mutex_);
        tasks_.push_back(std::move(task));
        posted_.notify_one();
        return done;
    }

private:
    void run(const Job& job) {
        device::select_device(device_);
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
            lock.lock();
        }
    }

    Index number_;
    int device_ = device::current_device();
    device::Queue queue_{device::Queue::Role::copy};
    std::mutex mutex_;
    std::condition_variable_any posted_;
    std::deque<std::packaged_task<void()>> tasks_;
    std::jthread thread_{[this](const std::stop_token& stop) { serve(stop); }};
};

Crew::Crew() = default;
Crew::~Crew() = default;

void Crew::hire(Index lanes) {
    try {
        while (std::ssize(lanes_) < lanes) lanes_.push_back(std::make_unique<Lane>(std::ssize(lanes_)));
    } catch (const std::system_error& error) {
        throw Error(TANDEM_ERROR_HOST_MEMORY, std::string("cannot start a copy thread: ") + error.what());
    }
}

Ticket Crew::start(Index lanes, const Job& job) {
    hire(lanes);
    Ticket ticket;
    ticket.lanes_.reserve(lanes);
    for (Index lane = 0; lane < lanes; ++lane) ticket.lanes_.push_back(lanes_[lane]->post(job));
    return ticket;
}

}  // namespace tandem
