#include "run.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <system_error>

#include "core/ranks.hpp"
#include "core/stopwatch.hpp"
#include "dispatch/entries.hpp"
#include "host/resources.hpp"
#include "print.hpp"
#include "report.hpp"

namespace tandem::tool {
namespace {

namespace fs = std::filesystem;

// The statuses that shells use.
constexpr int not_executable = 126;
constexpr int not_found = 127;
constexpr int signal_base = 128;

[[noreturn]] void fail(const std::string& action) { throw std::system_error(errno, std::generic_category(), action); }

void set_variable(const char* name, const std::string& value) {
    if (setenv(name, value.c_str(), 1) != 0) fail(std::string("cannot set ") + name);
}

void set_default(const char* name, const std::string& value) {
    if (std::getenv(name) == nullptr) set_variable(name, value);
}

void prepend(const char* name, const std::string& entry) {
    const char* rest = std::getenv(name);
    set_variable(name, rest != nullptr && *rest != 0 ? entry + ":" + rest : entry);
}

fs::path find_library(const char* name) {
    const fs::path here = fs::read_symlink("/proc/self/exe").parent_path();
    const fs::path installed = (here / TANDEM_INSTALLED_LIBRARIES / name).lexically_normal();
    for (const fs::path& library : {installed, (here / "../lib" / name).lexically_normal()}) {
        if (fs::exists(library)) return library;
    }
    throw std::runtime_error("cannot find " + installed.string());
}

// The loader splits LD_PRELOAD at spaces and colons, and LD_LIBRARY_PATH at colons and semicolons. Neither has escapes.
void preload(const fs::path& library) {
    const std::string folder = library.parent_path();
    if (folder.find_first_of(" :") == std::string::npos) {
        prepend("LD_PRELOAD", library);
    } else if (folder.find_first_of(":;") == std::string::npos) {
        prepend("LD_LIBRARY_PATH", folder);
        prepend("LD_PRELOAD", library.filename());
    } else {
        throw std::runtime_error("the loader cannot preload from a path with ':' or ';' in it: " + folder);
    }
}

// These may come from an outer `tandem run`.
void withdraw_blas() {
    std::string list = std::getenv("LD_PRELOAD") != nullptr ? std::getenv("LD_PRELOAD") : "";
    std::ranges::replace(list, ':', ' ');
    std::istringstream entries(list);
    std::string kept;
    for (std::string entry; entries >> entry;) {
        const fs::path file = fs::path(entry).filename();
        if (file != TANDEM_BLAS && file != TANDEM_SCALAPACK) kept.append(kept.empty() ? "" : ":").append(entry);
    }
    set_variable("LD_PRELOAD", kept);
}

// The drop-in has each Python run the sitecustomize.py in that folder, which replaces NumPy's loops.
void reach_numpy(const fs::path& libraries) {
    const fs::path folder = (libraries / TANDEM_PYTHON_PACKAGE / "_startup").lexically_normal();
    if (fs::exists(folder)) set_variable("TANDEM_PYTHON_STARTUP", folder);
}

// A threaded BLAS takes every core in its mask, which other ranks may have in theirs. The user's own choice stands.
void share_cores() {
    if (LocalRank().count() == 1 || std::getenv("OMP_NUM_THREADS") != nullptr) return;
    for (const auto& blas : host::threaded_blas) set_default(blas.variable, std::to_string(host::cores().of_process));
}

// A deeper block lowers the size of matrix at which PBLAS's counts overflow, so the user must ask for one.
void keep_pblas_block() { set_default("TANDEM_PBLAS_BLOCK", "own"); }

// That may come from an outer `tandem run`, and ranks on other nodes would not have inherited it.
void free_pblas_block() {
    const char* const value = std::getenv("TANDEM_PBLAS_BLOCK");
    if (value != nullptr && std::string_view(value) == "own") unsetenv("TANDEM_PBLAS_BLOCK");
}

// Returns only if the program cannot be started.
int become(char** command) {
    execvp(command[0], command);
    const int cause = errno;
    std::fprintf(stderr, "tandem: cannot run '%s': %s\n", command[0], std::strerror(cause));
    return cause == ENOENT ? not_found : not_executable;
}

class TemporaryFile {
public:
    // The path is absolute because the program may change its directory.
    TemporaryFile() : path_(fs::absolute(fs::temp_directory_path() / "tandem-XXXXXX")) {
        const int descriptor = mkstemp(path_.data());
        if (descriptor < 0) fail("cannot create " + path_);
        close(descriptor);
    }
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() { unlink(path_.c_str()); }

    const std::string& path() const { return path_; }

private:
    std::string path_;
};

// Runs the command as a child, passes signals on to it, and returns its wait status. They stay blocked afterwards, so
// that none cuts the report short.
int supervise(char** command) {
    sigset_t watched, original;
    sigemptyset(&watched);
    for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGPIPE}) {
        sigaddset(&watched, signal);
    }
    sigprocmask(SIG_BLOCK, &watched, &original);
    const auto original_action = std::signal(SIGCHLD, SIG_DFL);  // if it were ignored, the status would be lost

    const pid_t child = fork();
    if (child < 0) fail("cannot start a process");
    if (child == 0) {
        std::signal(SIGCHLD, original_action);
        sigprocmask(SIG_SETMASK, &original, nullptr);
        _exit(become(command));
    }
    for (;;) {
        siginfo_t sender{};
        const int signal = sigwaitinfo(&watched, &sender);
        const bool from_keyboard = (signal == SIGINT || signal == SIGQUIT) && sender.si_code == SI_KERNEL;
        if (signal == SIGCHLD) {
            if (int status = 0; waitpid(child, &status, WNOHANG) == child) return status;
        } else if (signal > 0 && !from_keyboard) {  // the terminal signals the child itself
            kill(child, signal);
        }
    }
}

int end_like(int status) {
    if (WIFEXITED(status)) return WEXITSTATUS(status);
    const int signal = WTERMSIG(status);
    const rlimit none{};
    setrlimit(RLIMIT_CORE, &none);  // ours would replace the program's
    std::signal(signal, SIG_DFL);
    sigset_t fatal;
    sigemptyset(&fatal);
    sigaddset(&fatal, signal);
    sigprocmask(SIG_UNBLOCK, &fatal, nullptr);
    raise(signal);
    return signal_base + signal;
}

int run_and_report(char** command, RunOptions options) {
    const TemporaryFile log;
    set_variable("TANDEM_LOG_FILE", log.path());
    int status = 0;
    const double seconds = seconds_of([&] { status = supervise(command); });
    if (WIFEXITED(status) && WEXITSTATUS(status) >= not_executable && WEXITSTATUS(status) <= not_found &&
        fs::is_empty(log.path()))
        return status;  // nothing ran
    std::ifstream lines(log.path());
    Report report = read_report(lines, 1e3 * seconds, options.reach != Reach::lapack);
    const auto* const entries = tandem_private_entries(TANDEM_VERSION);
    report.lacks_gpu = report.gpu_ms == 0 && entries != nullptr && !entries->device_may_exist();
    (options.report == ReportForm::json ? print_json : print_text)(report, stderr);
    return status;
}

}  // namespace

int run(char** command, RunOptions options) {
    if (options.reach == Reach::lapack) withdraw_blas();
    if (options.report != ReportForm::none) preload(find_library(TANDEM_REPORT));
    if (options.reach != Reach::lapack) preload(find_library(TANDEM_BLAS));
    if (options.reach == Reach::scalapack) preload(find_library(TANDEM_SCALAPACK));  // its pilaenv_ must be found first
    if (options.reach == Reach::blas) keep_pblas_block();
    if (options.reach == Reach::scalapack) free_pblas_block();
    const fs::path drop_in = find_library(TANDEM_DROP_IN);
    preload(drop_in);
    reach_numpy(drop_in.parent_path());
    share_cores();
    return options.report != ReportForm::none ? end_like(run_and_report(command, options)) : become(command);
}

}  // namespace tandem::tool
