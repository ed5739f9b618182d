#pragma once

#include <pthread.h>

#include <mutex>

namespace tandem {

// The calling thread's own T. Unlike a thread_local object it is still there for calls from static destructors.
template <typename T>
T& per_thread() {
    static thread_local T* instance = nullptr;
    if (instance == nullptr) {
        static const pthread_key_t key = [] {
            pthread_key_t created{};
            pthread_key_create(&created, [](void* ended) {
                delete static_cast<T*>(ended);
                instance = nullptr;
            });
            return created;
        }();
        instance = new T;
        pthread_setspecific(key, instance);
    }
    return *instance;
}

// The process's one T, which is never destroyed, for the same reason.
template <typename T>
T& per_process() {
    static T* const instance = new T;
    return *instance;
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
