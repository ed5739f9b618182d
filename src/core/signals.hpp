#pragma once

#include <pthread.h>

#include <csignal>
#include <initializer_list>

namespace tandem {

// A new thread inherits its maker's signal mask. Whatever may start one, ours or a library's, does so while one of
// these lives, and so the kernel hands the process's signals to the program's threads alone.
class SignalsBlocked {
public:
    SignalsBlocked() {
        sigset_t blocked;
        sigfillset(&blocked);
        // A thread's own faults go to no other thread. Blocked, they would end the process without its handler.
        for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) sigdelset(&blocked, fault);
        pthread_sigmask(SIG_BLOCK, &blocked, &previous_);
    }
    SignalsBlocked(const SignalsBlocked&) = delete;
    SignalsBlocked& operator=(const SignalsBlocked&) = delete;
    ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

private:
    sigset_t previous_{};
};

}  // namespace tandem
