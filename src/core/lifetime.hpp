// Objects that last as long as a thread or the process. No call makes one under a static's guard: a child that is
// forked while another thread holds one would wait for it for ever.
#pragma once

#include <pthread.h>

#include <atomic>
#include <memory>
#include <mutex>

namespace tandem {

// The calling thread's own T. Unlike a thread_local object it is still there for calls from static destructors.
template <typename T>
T& per_thread() {
    static thread_local T* instance = nullptr;
    if (instance == nullptr) {
        static pthread_key_t key{};
        static pthread_once_t once = PTHREAD_ONCE_INIT;
        pthread_once(&once, [] {
            pthread_key_create(&key, [](void* ended) {
                delete static_cast<T*>(ended);
                instance = nullptr;
            });
        });
        instance = new T;
        pthread_setspecific(key, instance);
    }
    return *instance;
}

template <typename T>
inline std::atomic<T*> process_instance = nullptr;

// The process's one T, which is never destroyed, for the same reason.
template <typename T>
T& per_process() {
    std::atomic<T*>& instance = process_instance<T>;
    T* known = instance;
    if (known != nullptr) return *known;
    auto made = std::make_unique<T>();
    return instance.compare_exchange_strong(known, made.get()) ? *made.release() : *known;
}

// A handler for pthread_atfork, after which the child makes a T of its own.
template <typename T>
void forget_in_child() {
    delete process_instance<T>.exchange(nullptr);
}

// Guards the small tables that host paths use. It is held across fork, so that a child never finds it locked. Hold it
// briefly, and not while calling the loader, which has a lock of its own.
inline std::mutex& table_mutex() {
    static std::mutex mutex;
    static const auto unlock = [] { mutex.unlock(); };
    [[maybe_unused]] static const int registered = pthread_atfork([] { mutex.lock(); }, unlock, unlock);
    return mutex;
}

}  // namespace tandem
