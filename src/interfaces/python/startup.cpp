// A part of the drop-in. Under `tandem run`, it leads a starting Python to the package's sitecustomize.py, which puts
// PYTHONPATH back as it was. So no program sees the change, and a default such as ${PYTHONPATH:-src} keeps working.
#include <cstdlib>
#include <span>
#include <string>
#include <string_view>

extern "C" [[gnu::weak, gnu::visibility("default")]] int Py_IsInitialized();

namespace tandem {
namespace {

// A program that only embeds Python might never start it.
bool is_starting_python(std::string_view program) {
    const std::string_view name = program.substr(program.rfind('/') + 1);
    return name.find("python") != name.npos && Py_IsInitialized != nullptr && Py_IsInitialized() == 0;
}

// Not under -E, -I or -S. Python's own options end at the script, or at -c or -m.
bool will_run_sitecustomize(std::span<char*> arguments) {
    for (std::size_t i = 1; i < arguments.size(); ++i) {
        const std::string_view word = arguments[i];
        if (word.size() < 2 || word[0] != '-' || word == "--") break;
        const std::size_t at = word.find_first_of("EISWXcm");
        if (at == word.npos || word[1] == '-') continue;
        if (word[at] != 'W' && word[at] != 'X') return word[at] == 'c' || word[at] == 'm';
        if (at + 1 == word.size()) ++i;  // its value is the next word
    }
    return true;
}

// glibc gives a constructor the program's arguments.
[[gnu::constructor]] void lead_python_to_sitecustomize(int count, char** arguments) {
    const char* const folder = std::getenv("TANDEM_PYTHON_STARTUP");
    if (folder == nullptr || *folder == 0 || count < 1 || !is_starting_python(arguments[0])) return;
    if (!will_run_sitecustomize({arguments, static_cast<std::size_t>(count)})) return;

    std::string path = folder;
    if (const char* const own = std::getenv("PYTHONPATH")) {
        if (setenv("TANDEM_OWN_PYTHONPATH", own, 1) != 0) return;
        if (*own != 0) path.append(":").append(own);  // an empty entry would stand for the working directory
    }
    setenv("PYTHONPATH", path.c_str(), 1);
}

}  // namespace
}  // namespace tandem
