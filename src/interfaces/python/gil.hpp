// Python's global interpreter lock. NumPy releases it only around a loop with over 500 results, so it would keep it for
// a determinant of any order, and for the QR or the singular values of any matrix with few columns.
#pragma once

// The functions are those of the program's own Python. Version 3.13 renamed the first.
extern "C" {
[[gnu::weak, gnu::visibility("default")]] void* running_thread_until_3_12() asm("_PyThreadState_UncheckedGet");
[[gnu::weak, gnu::visibility("default")]] void* PyThreadState_GetUnchecked();
[[gnu::weak, gnu::visibility("default")]] void* PyGILState_GetThisThreadState();
[[gnu::weak, gnu::visibility("default")]] void* PyEval_SaveThread();
[[gnu::weak, gnu::visibility("default")]] void PyEval_RestoreThread(void* thread);
}

namespace tandem::numpy {

class Gil {
public:
    // Does nothing unless this thread holds it.
    void release() {
        if (is_held()) thread_ = PyEval_SaveThread();
    }

    // This is no job for a destructor: at exit, Python ends a daemon thread in here by unwinding its stack.
    void retake() const {
        if (thread_ != nullptr) PyEval_RestoreThread(thread_);
    }

private:
    // PyGILState_Check would always say yes, once the process has had a second interpreter.
    static bool is_held() {
        const auto ask = PyThreadState_GetUnchecked != nullptr ? PyThreadState_GetUnchecked : running_thread_until_3_12;
        const void* const running = ask != nullptr ? ask() : nullptr;
        return running != nullptr && running == PyGILState_GetThisThreadState();
    }

    void* thread_ = nullptr;
};

}  // namespace tandem::numpy
