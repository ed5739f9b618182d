// The C boundary: exceptions become codes here.
#pragma once

#include <tandem/tandem.h>

#include <string>
#include <type_traits>

#include "core/error.hpp"
#include "core/lifetime.hpp"
#include "drivers/common/call.hpp"

namespace tandem::dispatch {

// What tandem_last_* and tandem_query tell a thread.
struct Reports {
    void note(const char* taken, Statistics&& measured) {
        ends_with_tiny_call = false;
        path = taken;
        statistics = std::move(measured);
    }

    // The calling thread's, with a tiny call's note made.
    static Reports& latest() {
        Reports& reports = per_thread<Reports>();
        if (ends_with_tiny_call) reports.note("host", {});
        return reports;
    }

    static inline thread_local bool ends_with_tiny_call = false;  // which has time for nothing more

    const char* path = "";
    Statistics statistics;
    std::string error;
    std::string answer;
};

// Stands in for a failure whose cause has been kept, and whose own code would invite a retry. It needs no memory.
struct FailedAfterWriting : std::exception {};

// Call it in a catch block. The cause is kept for tandem_last_error.
int code_of_current_exception() noexcept;

template <typename Body>
int guarded(Body body) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return 0;
        } else {
            return body();
        }
    } catch (...) {
        return code_of_current_exception();
    }
}

}  // namespace tandem::dispatch
