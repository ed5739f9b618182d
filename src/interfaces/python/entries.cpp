// What the Python package calls through ctypes. Nothing here needs Python's headers or NumPy's, so one build serves all
// their versions.
#include <dlfcn.h>

#include <string>
#include <string_view>

#include "core/lifetime.hpp"
#include "core/loading.hpp"
#include "core/log.hpp"
#include "dispatch/boundary.hpp"
#include "dispatch/tally.hpp"
#include "host/loader.hpp"
#include "interfaces/python/loops.hpp"

namespace tandem {
namespace {

// NumPy's PyUFunc_ReplaceLoopBySignature.
using ReplaceLoop = int (*)(void* gufunc, numpy::Loop loop, const int* type_numbers, numpy::Loop* previous);

// What keeps its own way. The start-up hook and the package share no Python object.
struct Notes {
    std::string lines;
};

// Null after a failure. The text lasts as that of tandem_query does.
const char* answer(auto compose) {
    const char* text = nullptr;
    dispatch::guarded([&] { text = (per_thread<dispatch::Reports>().answer = compose()).c_str(); });
    return text;
}

// Later libraries find the drop-in in the global scope, before their own LAPACK.
std::string load_drop_in(const char* path) {
    const Loading loading;
    void* const drop_in = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    if (drop_in == nullptr) throw Error(TANDEM_ERROR_INTERNAL, dlerror());
    const auto replacement = [=](const char* name) -> void* {
        const std::string_view word = name;
        void* const address = word.ends_with('_') || word.starts_with("LAPACKE_") ? dlsym(drop_in, name) : nullptr;
        return host::if_foreign(address) == nullptr ? address : nullptr;
    };
    std::string unchanged;
    for (const std::string& library : host::rebind_imports(replacement)) unchanged.append(library).append("\n");
    return unchanged;
}

}  // namespace
}  // namespace tandem

using namespace tandem;

TANDEM_BEGIN_DECLARATIONS

// Whether Tandem's loop now serves the gufunc for these types. A second request changes nothing.
bool tandem_python_replace_loop(const char* name, const char* signature, const char* types, int operands,
                                int dimensions, ReplaceLoop replace, void* gufunc, const int* type_numbers) {
    const auto [loop, own] = numpy::find_replacement(name, signature, types);
    if (loop == nullptr || own->loop != nullptr) return loop != nullptr;
    dispatch::start_tally();
    *own = {nullptr, operands, dimensions};
    return replace(gufunc, loop, type_numbers, &own->loop) == 0;
}

// Only this function is called without the GIL.
bool tandem_python_try_qr(bool is_complex, char** data, const std::intptr_t* sizes, const std::intptr_t* steps) {
    return numpy::try_whole_qr(is_complex, data, sizes, steps);
}

// Has the effect of a preload. Returns a line for each library that keeps its own LAPACK.
const char* tandem_python_load_drop_in(const char* path) {
    dispatch::start_tally();
    return answer([=] { return load_drop_in(path); });
}

// Once for each sentence. It goes to the log too, and so to `tandem run --report`.
void tandem_python_note(const char* sentence) {
    dispatch::guarded([=] {
        const std::string line = std::string(sentence) + '\n';
        if (per_process<Notes>().lines.find(line) != std::string::npos) return;
        per_process<Notes>().lines += line;
        log_line(*current_settings(), std::string("note: ") + sentence);
    });
}

const char* tandem_python_notes() {
    return answer([] { return per_process<Notes>().lines; });
}

const char* tandem_python_tally() { return answer(dispatch::describe_tally); }

TANDEM_END_DECLARATIONS
