// Usage: tandem_host_program LIBTANDEM SCENE
// Loads Tandem as a plug-in, and takes it through one scene of a process's life.
#include <dlfcn.h>
#include <sched.h>
#include <sys/wait.h>
#include <tandem/tandem.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <latch>
#include <map>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "interfaces/scalapack/row_swaps.hpp"
#include "simulator/controls.hpp"

namespace {

const char* library_path = nullptr;
void* library = nullptr;

#define TANDEM(name) reinterpret_cast<decltype(&tandem_##name)>(dlsym(library, "tandem_" #name))

void require(bool condition, const char* complaint) {
    if (condition) return;
    std::fprintf(stderr, "%s\n", complaint);
    _exit(EXIT_FAILURE);
}

void load() {
    library = dlopen(library_path, RTLD_NOW);
    if (library == nullptr) require(false, dlerror());
}

// Solves (I + ones) x = (n + 1) ones, and returns the path that was taken.
std::string_view solve(std::int64_t n = 40) {
    std::vector<double> a(n * n, 1);
    std::vector<double> x(n, static_cast<double>(n + 1));
    std::vector<std::int32_t> pivots(n);
    for (std::int64_t i = 0; i < n; ++i) a[i * n + i] = 2;
    const int info = TANDEM(dgesv)(TANDEM_COL_MAJOR, n, 1, a.data(), n, pivots.data(), x.data(), n);
    require(info == 0, TANDEM(last_error)());
    for (const double entry : x) require(std::abs(entry - 1) < 1e-11, "the solution is wrong");
    return TANDEM(last_path)();
}

void solve_on_device() { require(solve() != "host", "the call was not offloaded"); }

bool on_simulator() { return std::string_view(TANDEM(query)("TANDEM_BACKEND")) == "sim"; }

void in_child(void (*body)()) {
    const pid_t child = fork();
    if (child == 0) {
        alarm(30);
        body();
        _exit(EXIT_SUCCESS);
    }
    int status = -1;
    require(waitpid(child, &status, 0) == child && status == 0, "a child failed or hung");
}

void call() {
    const std::string_view path = solve();
    std::printf("%s, %s\n", path.data(), TANDEM(query)("device"));
}

void fork_before_the_first_call() {
    in_child(solve_on_device);
    solve_on_device();
}

// The first forks find the other thread loading the libraries, and later ones find it anywhere in a call.
void fork_during_calls() {
    const std::jthread caller([](const std::stop_token& stop) {
        while (!stop.stop_requested()) solve_on_device();
    });
    for (int children = 0; children < 40; ++children) {
        in_child([] {
            solve();
            require(TANDEM(release_memory)() == 0, "tandem_release_memory failed");
        });
    }
}

void arrange(const tandem::simulator::Faults& faults) {
    void* simulator = dlopen(TANDEM_SIMULATOR_PATH, RTLD_NOW);
    const auto controls = dlsym(simulator, "tandem_simulator_controls");
    reinterpret_cast<decltype(&tandem_simulator_controls)>(controls)()->arrange(faults);
}

// CUDA needs no such request.
void make_exit_fragile() {
    if (on_simulator()) arrange({.fragile_exit = true});
}

// The destructor is registered before Tandem's first call, so it runs after the device has shut down.
void call_from_static_destructor() {
    static const struct Late {
        ~Late() { require(solve() == "host", "the call was offloaded"); }
    } late;
    make_exit_fragile();
    solve_on_device();
}

// As Python's daemon threads do, these call on while the process ends. Without any calls before the exit, it finds them
// starting the device.
template <int calls_before>
void exit_during_calls() {
    static std::atomic<int> calls = 0;
    make_exit_fragile();
    for (int threads = 0; threads < 3; ++threads) {
        std::thread([] {
            for (;; ++calls) solve();
        }).detach();
    }
    do std::this_thread::sleep_for(std::chrono::milliseconds(getpid() % (calls_before > 0 ? 3 : 200)));
    while (calls < calls_before);
}

void exit_from_another_thread_during_calls() {
    std::thread([] {
        exit_during_calls<20>();
        std::puts("done");
        std::exit(EXIT_SUCCESS);
    }).join();
}

void join_a_caller_in_a_static_destructor() {
    make_exit_fragile();
    static std::latch called(1);
    static const std::jthread caller([](const std::stop_token& stop) {
        solve_on_device();
        called.count_down();
        while (!stop.stop_requested()) solve();
        solve();
    });
    called.wait();
}

// Halfway, the copy threads are bringing finished columns home.
void exit_from_within_a_call() {
    make_exit_fragile();
    const auto leave = [](const char*, double fraction, void*) {
        if (fraction < 0.5) return;
        std::puts("done");
        std::exit(EXIT_SUCCESS);
    };
    TANDEM(set_progress)(leave, nullptr);
    solve(200);
    require(false, "the call reported no progress");
}

void exit_from_another_thread() {
    solve_on_device();
    std::thread([] {
        solve_on_device();
        std::puts("done");
        std::exit(EXIT_SUCCESS);
    }).join();
}

// A thread that has called Tandem ends only after the dlclose.
void close_and_open_again() {
    std::latch called(1);
    std::latch closed(1);
    std::thread caller([&] {
        solve_on_device();
        called.count_down();
        closed.wait();
    });
    called.wait();
    require(dlclose(library) == 0, "dlclose failed");
    closed.count_down();
    caller.join();
    load();
    solve_on_device();
}

// For each copy thread, how often it has gone to sleep. CUDA has threads of its own.
std::map<std::filesystem::path, std::string> copy_threads() {
    std::map<std::filesystem::path, std::string> sleeps;
    for (const auto& task : std::filesystem::directory_iterator("/proc/self/task")) {
        std::ifstream status(task.path() / "status");
        std::string line;
        if (!std::getline(status, line) || !line.ends_with("tandem-copy")) continue;
        while (std::getline(status, line) && !line.starts_with("voluntary_ctxt_switches")) continue;
        sleeps[task] = line;
    }
    return sleeps;
}

void keep_to_one_core() {
    cpu_set_t mask{};
    CPU_SET(sched_getcpu(), &mask);
    require(sched_setaffinity(0, sizeof mask, &mask) == 0, "sched_setaffinity failed");
}

void run_on_one_core() {
    keep_to_one_core();
    solve_on_device();
    require(copy_threads().size() == 1, "one core should get one copy thread");
}

// The model gives one core a third of a second for this call, but it ends at once, on a zero pivot.
bool is_large_call_offloaded() {
    constexpr std::int64_t n = 4000;
    static auto* const zeros = static_cast<double*>(std::calloc(n * n, sizeof(double)));
    require(TANDEM(dtrtri)(TANDEM_COL_MAJOR, 'L', 'N', n, zeros, n) == 1, "the zero pivot was missed");
    return std::string_view(TANDEM(last_path)()) != "host";
}

int calls_before_the_first_offload() {
    int calls = 0;
    while (!is_large_call_offloaded()) require(++calls < 1000, "no call was offloaded");
    return calls;
}

void wait_until_compiling_pays() {
    keep_to_one_core();
    in_child([] { require(calls_before_the_first_offload() < 5, "machine code had to wait"); });
    arrange({.runs_ptx = true});
    require(calls_before_the_first_offload() >= 5, "the time to compile the kernels was not counted");
}

bool has_device_library() {
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
        if (line.find("libtandem_sim") != line.npos || line.find("libtandem_cuda") != line.npos) return true;
    }
    return false;
}

std::atomic<int> threads_started = 0;
std::atomic<int> threads_open_to_signals = 0;

// The first call saves too little for a start, and the second too little to wait for one.
void start_beside_a_call() {
    in_child([] {
        keep_to_one_core();
        require(calls_before_the_first_offload() == 1, "the call did not wait, though no core was idle");
    });
    require(!is_large_call_offloaded() && !has_device_library(), "one call started the device");
    require(!is_large_call_offloaded(), "the call waited for the start");
    require(threads_started > 0 && threads_open_to_signals == 0, "no thread was started, or it takes signals");
    require(has_device_library(), "the start outlasted the call");
    in_child([] { require(!is_large_call_offloaded(), "a child took the device"); });
    require(is_large_call_offloaded(), "the next call stayed on the host");
}

// That library's constructor raises the signal, so the calls are made under the loader's lock.
void start_in_a_constructor() {
    std::signal(SIGUSR1, [](int) { require(calls_before_the_first_offload() == 2, "the start came at another call"); });
    require(dlopen("./early.so", RTLD_NOW) != nullptr && has_device_library(), "the constructor made no call");
}

void exit_during_a_background_start() {
    make_exit_fragile();
    is_large_call_offloaded();
    std::thread([] {
        for (;;) is_large_call_offloaded();
    }).detach();
    std::this_thread::sleep_for(std::chrono::microseconds(getpid() % 20 * (on_simulator() ? 100 : 20000)));
}

// A thread that spins uses time, and one that polls is switched out again and again.
void idle() {
    using namespace std::chrono_literals;
    solve_on_device();
    std::this_thread::sleep_for(100ms);
    const auto before = copy_threads();
    require(!before.empty(), "there is no thread to watch");
    const std::clock_t start = std::clock();
    std::this_thread::sleep_for(500ms);
    require(std::clock() - start < CLOCKS_PER_SEC / 20, "idle threads use the CPU");
    require(copy_threads() == before, "idle threads keep waking");
}

// The program has one thread, and all the others were started for Tandem: its own, CUDA's and the host LAPACK's.
void wait_for_signals() {
    solve_on_device();
    require(!copy_threads().empty(), "there is no thread to take a signal");
    sigset_t before;
    sigset_t awaited;
    sigemptyset(&awaited);
    const auto signals = {SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGALRM, SIGCHLD, SIGRTMIN};
    for (const int signal : signals) sigaddset(&awaited, signal);
    sigprocmask(SIG_BLOCK, &awaited, &before);
    for (const int signal : signals) {
        require(sigismember(&before, signal) == 0, "the call left a signal blocked");
        kill(getpid(), signal);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
        const timespec none{};
        require(sigtimedwait(&awaited, nullptr, &none) == signal, "another thread took the signal");
    }
}

// These threads end too soon for a signal to be aimed at them.
void start_brief_threads() {
    constexpr int n = 1100;
    std::vector<double> a(std::size_t{n} * n, NAN);
    const tandem::HostMatrix<double> matrix{a.data(), n, n, n};
    tandem::scalapack::RowSwaps swaps;
    for (int row = 1; row < n; ++row) swaps.note_swap(0, row);
    swaps.pack<double>(matrix, {}, {2, []() noexcept { return cpu_set_t{}; }});
    require(threads_started == 1, "the row swaps started no thread");

    const auto drop_in = std::filesystem::path(library_path).replace_filename("libtandem_lapack.so");
    void* const getrf = dlsym(dlopen(drop_in.c_str(), RTLD_NOW), "LAPACKE_dgetrf");
    std::vector<int> pivots(n);
    using Getrf = int (*)(int, int, int, double*, int, int*);
    require(reinterpret_cast<Getrf>(getrf)(TANDEM_COL_MAJOR, n, n, a.data(), n, pivots.data()) == -4, "NaN was missed");
    require(threads_open_to_signals == 0, "a thread was started that takes signals");
}

}  // namespace

extern "C" [[gnu::visibility("default")]] int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                                                             void* (*body)(void*), void* argument) noexcept {
    sigset_t inherited;
    pthread_sigmask(SIG_BLOCK, nullptr, &inherited);
    ++threads_started;
    if (sigismember(&inherited, SIGTERM) == 0) ++threads_open_to_signals;
    return reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, __func__))(thread, attributes, body, argument);
}

int main(int argc, char** argv) {
    const std::map<std::string_view, void (*)()> scenes{
        {"call", call},
        {"fork_first", fork_before_the_first_call},
        {"fork_during", fork_during_calls},
        {"destructor", call_from_static_destructor},
        {"join", join_a_caller_in_a_static_destructor},
        {"exit", exit_from_another_thread},
        {"exit_during_start", exit_during_calls<0>},
        {"exit_during_calls", exit_during_calls<20>},
        {"exit_elsewhere_during_calls", exit_from_another_thread_during_calls},
        {"exit_within_call", exit_from_within_a_call},
        {"signals", wait_for_signals},
        {"brief_threads", start_brief_threads},
        {"dlclose", close_and_open_again},
        {"one_core", run_on_one_core},
        {"ptx", wait_until_compiling_pays},
        {"start_beside", start_beside_a_call},
        {"start_in_constructor", start_in_a_constructor},
        {"exit_during_background_start", exit_during_a_background_start},
        {"idle", idle},
    };
    require(argc == 3 && scenes.contains(argv[2]), "Usage: tandem_host_program LIBTANDEM SCENE");
    library_path = argv[1];
    load();
    scenes.at(argv[2])();
    std::puts("done");
}
