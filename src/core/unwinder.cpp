// Each of our libraries has a private copy of the C++ runtime, and an exception from another copy may pass through it:
// from the device library, or from the program's xerbla. Up to GCC 12, a copy of libgcc learns the sizes of the
// registers only when it first walks a stack itself, and until then it aborts on a frame that has anything to clean up.
#include <unwind.h>

namespace tandem {
namespace {

[[gnu::constructor]] void prepare_unwinder() {
    _Unwind_Backtrace([](_Unwind_Context*, void*) { return _URC_END_OF_STACK; }, nullptr);
}

}  // namespace
}  // namespace tandem
