// The linker's --wrap sends the device library's calls of operator new, and no others, through here.
#include "transfer/reserve.hpp"

namespace tandem {

void* programs_new(std::size_t bytes) asm("__real__Znwm");
void* new_with_reserve(std::size_t bytes) asm("__wrap__Znwm");

void* new_with_reserve(std::size_t bytes) {
    try {
        return programs_new(bytes);
    } catch (const std::bad_alloc&) {
        operator delete(host_reserve.exchange(nullptr));
        return programs_new(bytes);
    }
}

}  // namespace tandem
