#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <new>

namespace tandem::suites {

// Addresses that cost no memory until they are touched, and end at a page that must not be.
class Reservation {
public:
    explicit Reservation(std::size_t bytes)
        : page_(sysconf(_SC_PAGESIZE)),
          usable_((bytes / page_ + 1) * page_),
          base_(static_cast<std::byte*>(mmap(nullptr, usable_ + page_, PROT_READ | PROT_WRITE,
                                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))),
          bytes_(bytes) {
        if (base_ == MAP_FAILED || mprotect(base_ + usable_, page_, PROT_NONE) != 0) throw std::bad_alloc();
    }
    Reservation(const Reservation&) = delete;
    Reservation& operator=(const Reservation&) = delete;
    ~Reservation() { munmap(base_, usable_ + page_); }

    void* data() const { return base_ + usable_ - bytes_; }

private:
    std::size_t page_;
    std::size_t usable_;
    std::byte* base_;
    std::size_t bytes_;
};

}  // namespace tandem::suites
