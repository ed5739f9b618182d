// Looks at how a process is linked, as it exits.
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <exception>
#include <map>
#include <set>
#include <tuple>

#include "core/tuning.hpp"
#include "host/loader.hpp"
#include "interfaces/drop_in/invocation.hpp"
#include "interfaces/report/findings.hpp"

namespace tandem {
namespace {

using findings::tell;

// The real settings must stay unread until the first call, since the program may change its environment before that.
constinit std::array<char, PATH_MAX> log_path{};

bool holds_any(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [=](std::string_view part) { return text.find(part) != text.npos; });
}

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool is_linear_algebra(std::string_view path) {
    const std::string_view file = file_name(path);
    return file.starts_with("lib") && holds_any(file, {"blas", "blis", "flame", "lapack", "mkl"}) &&
           !holds_any(file, {"tandem", "cublas"});
}

bool has_linear_algebra() { return std::ranges::any_of(host::loaded_libraries(), is_linear_algebra); }

// What each way to spell a served routine would show. MKL has the bare names, in both cases.
std::map<std::string, std::string_view, std::less<>> findings_by_name() {
    std::map<std::string, std::string_view, std::less<>> meanings;
    for (const Symbol* symbol : symbols::all) {
        if (symbol->kind == Symbol::Kind::helper) continue;
        const bool is_blas = symbol->kind == Symbol::Kind::blas;
        const std::string_view finding = is_blas ? findings::blas_import : findings::lapack_import;
        for (const Precision precision : all_precisions) {
            std::string name = symbol->name(precision);
            const std::string in_c = (is_blas ? "cblas_" : "LAPACKE_") + name;
            for (const host::Spelling spelling : host::all_spellings) {
                for (const std::string& spelled : {host::spelled(spelling, name), host::spelled(spelling, in_c, ""),
                                                   host::spelled(spelling, in_c, "_work")})
                    meanings[spelled] = finding;
            }
            meanings[name] = findings::bare_import;
            for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
            meanings[name] = findings::bare_import;
        }
    }
    return meanings;
}

// The names that routines give to xerbla are there even in a stripped program. The loader lists the program first.
bool program_embeds_lapack() {
    const auto search = [](dl_phdr_info* program, std::size_t /*size*/, void* found) {
        for (const auto& segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
            if (segment.p_type != PT_LOAD || (segment.p_flags & PF_R) == 0) continue;
            const std::string_view bytes(std::bit_cast<const char*>(program->dlpi_addr + segment.p_vaddr),
                                         segment.p_filesz);
            *static_cast<bool*>(found) |= holds_any(bytes, {"GEMM ", "GETRF", "POTRF"});
        }
        return 1;
    };
    bool found = false;
    dl_iterate_phdr(search, &found);
    return found;
}

[[gnu::constructor]] void announce_process() try {
    drop_in::entries().limit_negligible_lines(tuning::reported_negligible_calls);
    drop_in::entries().stamp_calls_in_log_file();
    if (const char* const path = secure_getenv("TANDEM_LOG_FILE"))
        std::string_view(path).copy(log_path.data(), log_path.size() - 1);
    tell(findings::process);
    if (has_linear_algebra()) tell(findings::library_at_start);
} catch (const std::exception&) {  // the program runs as well without a report
}

// A LAPACK's own imports say nothing about the program.
[[gnu::destructor]] void survey_libraries() try {
    if (access(log_path.data(), W_OK) != 0) return;
    const auto meanings = findings_by_name();
    std::set<std::string_view> found;
    host::visit_imports([&](std::string_view library, std::string_view name) {
        const auto meaning = meanings.find(name);
        if (meaning != meanings.end() && !is_linear_algebra(library)) found.insert(meaning->second);
    });
    if (found.empty() && program_embeds_lapack()) found.insert(findings::static_library);
    if (has_linear_algebra()) found.insert(findings::library);
    for (const std::string_view finding : found) tell(finding);
    tell(findings::end);
} catch (const std::exception&) {  // as above
}

}  // namespace

// The report may be over, and its file gone, before a program's last child is. So this creates none.
void findings::tell(std::string_view finding) noexcept {
    const int error = errno;
    if (const int file = open(log_path.data(), O_WRONLY | O_APPEND | O_CLOEXEC); file >= 0) {
        std::array<char, 64> line{};
        char* next = line.data();
        for (const std::string_view part : std::array<std::string_view, 3>{prefix, finding, "\n"})
            next += part.copy(next, part.size());
        std::ignore = write(file, line.data(), next - line.data());
        close(file);
    }
    errno = error;
}

}  // namespace tandem
