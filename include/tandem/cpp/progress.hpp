// Part of <tandem/tandem.hpp>: reports from long calls.
#pragma once

#include <tandem/tandem.h>

#include <functional>
#include <string_view>
#include <utility>

namespace tandem {
inline namespace v1 {

// While it lives, this thread's long calls report to the function, as tandem_set_progress describes. Scopes may nest.
// An exception from the function ends the program, since the call cannot be left half done.
class ProgressScope {
public:
    using Callback = std::function<void(std::string_view routine, double fraction)>;

    explicit ProgressScope(Callback callback) : callback_(std::move(callback)), outer_(innermost) { install(this); }
    ProgressScope(const ProgressScope&) = delete;
    ProgressScope& operator=(const ProgressScope&) = delete;
    ~ProgressScope() { install(outer_); }

private:
    static void install(ProgressScope* scope) {
        innermost = scope;
        tandem_set_progress(scope != nullptr && scope->callback_ ? report : nullptr, scope);
    }

    static void report(const char* routine, double fraction, void* scope) noexcept {
        static_cast<ProgressScope*>(scope)->callback_(routine, fraction);
    }

    static inline thread_local ProgressScope* innermost = nullptr;
    Callback callback_;
    ProgressScope* outer_;
};

}  // namespace v1
}  // namespace tandem
