// Usage: gathering SCALAPACK_LIBRARY global|local SUITE..., on four ranks with libtandem_scalapack preloaded.
//
// Calls ScaLAPACK's eigensolvers and its SVD through Tandem, beside ScaLAPACK's own. Each rank changes its settings as
// it goes, and reads what became of a call from a log of its own.
#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <random>
#include <utility>

#include "../../simulator/controls.hpp"
#include "core/cgroup.hpp"
#include "dispatch/entries.hpp"
#include "dispatch/gathering_model.hpp"
#include "gathering_checks.hpp"
#include "interfaces/scalapack/root.hpp"
#include "routines/eigen.hpp"

namespace tandem::cluster {
namespace {

template <Scalar T>
void solve_random_problems(const Grid& grid, std::mt19937& random) {
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    for (const Routine routine : all_routines) {
        Problem p{routine, 6 + below(24)};
        p.n = routine == Routine::svd ? 2 + below(30) : p.m;
        p.job = routine == Routine::evd ? 'V' : "VVN"[below(3)];
        p.second_job = "VVN"[below(3)];
        p.range = "AVI"[below(3)];
        p.uplo = "LU"[below(2)];
        p.itype = routine == Routine::gvx ? 1 + below(3) : 1;
        p.placement = {
            below(6) == 0 ? 32 : 1 + below(5), below(3), below(3), below(grid.rows), below(grid.cols), below(3)};
        check_gathered(DriverCall<T>(grid, p));
    }
}

// ScaLAPACK's tester checks this only for tall real matrices.
void signs_do_not_depend_on_the_job(int m, int n) {
    const auto solved = [&](char left, char right) {
        DriverCall<Complex> call(square(), {Routine::svd, m, n, left, right});
        require_in(logged(call), "path=gathered");
        return std::pair(call.z.take(m, std::min(m, n)), call.vt.take(std::min(m, n), n));
    };
    const auto [u, vt] = solved('V', 'V');
    const double bound = 30 * std::max(m, n) * std::numeric_limits<double>::epsilon() / 2;
    require((solved('V', 'N').first - u).norm() < bound, "U changes without VT");
    require((solved('N', 'V').second - vt).norm() < bound, "VT changes without U");
}

// Well-separated vectors agree to half their digits, which a wrong sign or phase does not.
template <Scalar T>
void signs_do_not_depend_on_the_path(const Grid& grid, const Problem& p) {
    const auto solved = [&](const char* path) {
        DriverCall<T> call(grid, p);
        require_in(logged(call), path);
        const int k = p.selects() ? call.vectors_found : std::min(p.m, p.n);
        const bool has_vt = p.routine == Routine::svd && p.second_job == 'V';
        auto vectors = std::pair(call.z.take(p.m, p.job == 'V' ? k : 0), call.vt.take(has_vt ? k : 0, p.n));
        require(call.vt.is_untouched(), "it wrote outside VT");
        return vectors;
    };
    const auto [z, vt] = solved("path=gathered");
    const Setting too_little("TANDEM_GPU_MEMORY", "100B");
    const auto [own_z, own_vt] = solved("path=host reason=device-memory");
    const double bound = p.n * std::sqrt(std::numeric_limits<Real<T>>::epsilon());
    require((z - own_z).norm() < bound && (vt - own_vt).norm() < bound, "the signs change with the path");
}

template <Scalar T>
void signs_on(const Grid& grid) {
    for (const Routine routine : all_routines) {
        for (const char uplo : {'L', 'U'})
            signs_do_not_depend_on_the_path<T>(grid,
                                               {.routine = routine, .range = uplo == 'L' ? 'A' : 'I', .uplo = uplo});
    }
    for (const int n : {7, 10, 13}) {
        for (const char* jobs : {"VV", "VN", "NV"})
            signs_do_not_depend_on_the_path<T>(grid, {Routine::svd, 10, n, jobs[0], jobs[1]});
    }
}

void signs() {
    signs_on<double>(square());
    signs_on<std::complex<float>>(square());
    if (const Grid grid(3, {1, 2, 3}); grid.has_this_rank()) signs_on<Complex>(grid);
    for (const char right : {'V', 'N'})
        signs_do_not_depend_on_the_path<Complex>(
            square(), {.routine = Routine::svd, .second_job = right, .placement = {2, 1, 1, 0, 0, 2}});
    const Setting wide_blocks("TANDEM_BLOCK_SIZE", "64");
    signs_do_not_depend_on_the_path<double>(square(), {.m = 270, .n = 270, .placement = {20}});  // more than a batch
}

void results() {
    int seed = 0;
    for (const Grid& grid : {square(), Grid(1, {3, 0, 2}), Grid(4, {0, 1, 2, 3}), Grid(3, {1, 2, 3}), Grid(1, {2})}) {
        std::mt19937 random(++seed);
        if (!grid.has_this_rank()) {
            for (const Routine routine : {Routine::evd, Routine::evx, Routine::gvx, Routine::svd})
                require(check_handed_on(DriverCall<double>(grid, {routine})).empty(), "an outsider's call is logged");
            continue;
        }
        solve_random_problems<float>(grid, random);
        solve_random_problems<double>(grid, random);
        solve_random_problems<std::complex<float>>(grid, random);
        solve_random_problems<Complex>(grid, random);
    }
    check_gathered(DriverCall<double>(square(), {.routine = Routine::gvx, .range = 'V', .low = 90, .high = 91}));
    check_gathered(DriverCall<double>(square(), {.routine = Routine::evx, .m = 1, .n = 1}));
    check_gathered(DriverCall<Complex>(square(), {.routine = Routine::svd, .m = 150, .n = 3}));  // taller than a tile
    for (const int n : {7, 10, 13}) signs_do_not_depend_on_the_job(10, n);
}

template <Scalar T>
void queries_and_bad_arguments() {
    using Call = DriverCall<T>;
    const std::vector<std::function<void(Call&)>> changes{
        [](Call& call) {
            call.lengths = {-1, -1, -1};
        },
        [](Call& call) { call.lengths[0] = -1; },
        [](Call& call) { call.lengths[0] = rank == 2 ? -1 : Call::plenty; },
        [](Call& call) { call.lengths[0] = rank == 3 ? 5 : Call::plenty; },
        [](Call& call) { call.problem.job = 'X'; },
        [](Call& call) { call.problem.n -= rank == 1 ? 1 : 0; },
        [](Call& call) { call.problem.n = 0; },
        [](Call& call) { call.problem.n = call.problem.routine == Routine::ev ? 0 : -1; },  // p?syev would crash
    };
    for (const Routine routine : all_routines) {
        for (const auto& change : changes) {
            Call call(square(), {routine});
            change(call);
            require(check_handed_on(call).empty(), "a query or a bad call is logged");
        }
    }
    // These are the sizes that ScaLAPACK itself survives on a single rank.
    using enum Routine;
    for (const auto& [routine, n] : {std::pair(evd, -1), {svd, -1}, {svd, 0}, {evr, 0}, {evx, 0}, {gvx, 0}}) {
        Call call(square(), {routine});
        if (rank == 1) call.problem.n = n;
        require(check_handed_on(call).empty(), "a call with a bad size on one rank is logged");
    }
    check_handed_on(Call(square(), {.routine = Routine::evd, .job = 'N'}));
    check_handed_on(Call(square(), {.routine = Routine::evx, .range = 'I', .first = 5, .last = 99}));
    check_handed_on(Call(square(), {.routine = Routine::evr, .range = 'V', .low = 2, .high = 1}));
    check_handed_on(Call(square(), {.routine = Routine::gvx, .itype = 4}));

    Call misaligned(square(), {.routine = Routine::svd, .placement = {.margin = 1}});  // which a query does not notice
    misaligned.z.ia = 2;
    check_handed_on(misaligned, Signs::any);
}

// Searches for the least length that passes. Each call that passes must be gathered, and ScaLAPACK must take the least.
template <Scalar T>
void least_workspace(const Problem& problem) {
    DriverCall<T> call(square(), problem);
    for (int array = 0; array < (call.has_real_length() ? 2 : 1); ++array) {
        int refused = 3, accepted = 2051;
        while (accepted - refused > 1) {
            DriverCall<T> trial = call;
            const int length = trial.lengths[array] = (refused + accepted) / 2;
            const std::string log = logged(trial);
            if (trial.info >= 0) require_in(log, "path=gathered");
            (trial.info >= 0 ? accepted : refused) = length;
        }
        require(accepted < 2051, "no workspace was enough");
        call.lengths[array] = accepted;
    }
    require(without_tandem(call).info >= 0, "ScaLAPACK refuses a workspace that Tandem accepts");
}

template <Scalar T>
void least_workspaces() {
    for (const Routine routine : all_routines) least_workspace<T>({routine});
    for (const Routine routine : {Routine::evr, Routine::evx}) {
        least_workspace<T>({.routine = routine, .job = 'N'});
        least_workspace<T>({.routine = routine, .range = 'V'});
        least_workspace<T>({.routine = routine, .range = 'I', .placement = {8}});
    }
}

void arguments() {
    queries_and_bad_arguments<double>();
    queries_and_bad_arguments<Complex>();
    least_workspaces<double>();
    least_workspaces<Complex>();
}

const dispatch::Gathering& gathering() {
    return invoke<const dispatch::PrivateEntries*>(RTLD_DEFAULT, "tandem_private_entries", TANDEM_VERSION)->gathering;
}

Eigenproblem<double> of_order(Index n) {
    Eigenproblem<double> problem;
    problem.vectors = true;
    problem.a = {nullptr, n, n, n};
    problem.indices = {0, n};
    return problem;
}

// On 16 ranks with a core each, pdsyevd took at least 17 s at n = 8192 and 0.37 s at n = 1728. A gathered call took
// 1.15 s at n = 8192.
void model_fits_measurements() {
    subject = "the model of 16 ranks";
    const dispatch::Rates rates{precision_of<double>, tuning::host_core_flops * std::pow(16, tuning::host_core_scaling),
                                tuning::presumed_device_flops, tuning::bus_bytes_per_second, 1};
    const auto cost = [](Index n) {
        routines::Heevd<double> routine;
        static_cast<Eigenproblem<double>&>(routine) = of_order(n);
        return routine.cost({});
    };
    const auto granted = [&](int n) { return dispatch::seconds_in_scalapack(cost(n), rates, n, 16); };
    const auto gathered = [&](int n) { return dispatch::seconds_if_gathered(cost(n), rates, 12.0 * n * n, 16); };
    require(granted(8192) < 0.85 * 17 && granted(1728) < 0.5 * 0.37, "it does not flatter ScaLAPACK");
    require(gathered(8192) > 1.15, "it flatters the gathering");
    const double price = dispatch::seconds_to_start(1) + tuning::exit_seconds - tuning::risked_seconds;
    require(5 * (granted(1728) - gathered(1728)) > price, "five calls of order 1728 do not start CUDA");
    require(dispatch::seconds_in_scalapack({}, rates, 1728, 1) == 0, "a lone rank waits for messages");
}

// It comes before any other, since the simulator must not have started.
void model() {
    const Setting by_model("TANDEM_OFFLOAD", "auto");
    DriverCall<double> small(square(), {});
    reductions = 0;
    without_tandem(small);
    const int own_reductions = std::exchange(reductions, 0);
    require_in(logged(small), "pdsyevd m=14 n=14 grid=2x2 path=host reason=small");
    require(reductions == own_reductions + 1, "a small call paid for more than one vote");

    model_fits_measurements();
    subject = "the model";
    const auto is = [](const char* reason, std::string_view word) { return (reason != nullptr ? reason : "") == word; };
    require(is(gathering().judge(of_order(8192), 4).reason, ""), "a large problem stays on four ranks");
    require(is(gathering().judge(of_order(8192), 4096).reason, "small"), "it is taken from 4096 ranks");
    {
        const Setting for_blas("TANDEM_MIN_SIZE", "1");
        const Setting for_lapack("TANDEM_TUNE", "dsyevd.min_size=1");
        require(is(gathering().judge(of_order(8192), 4096).reason, "small"), "another threshold overrules the model");
    }
    Index least = 100;
    while (gathering().judge(of_order(least), 4).reason != nullptr) least += 10;
    require(is(gathering().prepare(of_order(least), {4, 4}, 0).reason, "start-up"), "a slight gain starts CUDA");
    require(is(gathering().prepare(of_order(8192), {4, 4}, Index{1} << 50).reason, "host-memory"), "a petabyte fits");
    require(is(gathering().prepare(of_order(4'000'000), {4, 4}, 0).reason, "host-memory"),
            "the caller's Z takes no room");
    const Index nearly_all = spare_memory().value_or(0) / 4 * 3 - (Index{3} << 28);
    require(is(gathering().prepare(of_order(least), {4, 4}, nearly_all).reason, "host-memory"), "CUDA takes no room");
    require(simulator_library() == nullptr, "the device has started for nothing");

    const Setting by_size("TANDEM_TUNE", "pdsyevd.min_size=14");
    require(is(gathering().judge(of_order(13), 4).reason, "small"), "an order under the threshold is taken");
    check_gathered(DriverCall<double>(square(), {}));
    require((simulator_library() != nullptr) == (rank == 0), "the root is not the one rank to start the device");

    // The simulator has two GPUs of 64 GiB, and the launcher has started four ranks. Little of Z is on this node.
    require(is(gathering().prepare(of_order(44000), {4096, 4}, 0).reason, ""), "the root lacks the whole GPU");
    require(is(gathering().prepare(of_order(44000), {4096, 1}, 0).reason, "device-memory"), "four grids do not share");
    require(is(gathering().prepare(of_order(60000), {4096, 4}, 0).reason, "device-memory"), "it would gather in vain");
}

void fallbacks() {
    const auto all_fall_back = [](const std::string& reason, Signs signs = Signs::any) {
        for (const Routine routine : {Routine::evd, Routine::gvx, Routine::svd})
            require_in(check_handed_on(DriverCall<double>(square(), {routine}), signs), "path=host reason=" + reason);
    };
    const auto under = [&](const char* name, const char* value, int on_rank, const char* reason, Signs signs) {
        const Setting setting(name, value, rank == on_rank);
        all_fall_back(reason, signs);
    };
    under("TANDEM_OFFLOAD", "never", 3, "never", Signs::scalapacks);
    under("TANDEM_OFFLOAD", "auto", 1, "small", Signs::scalapacks);
    under("TANDEM_BACKEND", "cuda", 0, "no-device", Signs::any);  // the script hides the GPUs
    under("TANDEM_GPU_MEMORY", "1000B", 0, "device-memory", Signs::any);
    if (dlopen("libcuda.so.1", RTLD_LAZY) == nullptr)
        under("TANDEM_BACKEND", "cuda", rank, "no-device", Signs::scalapacks);
    refuses_copies = true;
    all_fall_back("host-memory");
    refuses_copies = false;
    {
        const Setting no_device("TANDEM_BACKEND", "cuda", rank != 0);
        const Setting other_tiles("TANDEM_BLOCK_SIZE", "1", rank == 2);
        check_gathered(DriverCall<double>(square(), {}));
    }

    {
        const Setting may_decline("TANDEM_OFFLOAD", "auto");
        const Setting by_size("TANDEM_TUNE", "pdsyevx.min_size=1");
        DriverCall<double> identity(square(), {.routine = Routine::evx, .range = 'I'});
        identity.a.for_each(14, 14, [](double& x, int i, int j) { x = i == j ? 1 : 0; });
        require_in(check_handed_on(identity, Signs::any), "reason=ties");
    }
    DriverCall<double> indefinite(square(), {Routine::gvx});
    indefinite.b.for_each(14, 14, [](double& x, int i, int j) { x = i == 9 && j == 9 ? -1 : x; });
    require_in(check_handed_on(indefinite), "reason=ends-early");

    // These failures come after the gathering. At the last operation, B's factor is already in the root's copy.
    const DriverCall<double> pencil(square(), {Routine::gvx});
    const auto* controls =
        rank == 0 ? invoke<const simulator::Controls*>(simulator_library(), "tandem_simulator_controls") : nullptr;
    const auto arrange = [=](const simulator::Faults& faults) {
        if (controls == nullptr) return;
        controls->arrange({});
        invoke(RTLD_DEFAULT, "tandem_release_memory");
        controls->arrange(faults);
    };
    arrange({});
    check_gathered(pencil);
    const std::int64_t last = controls != nullptr ? controls->counters().operations : 0;
    for (const std::int64_t operation : {last / 2, last}) {
        arrange({.failing_operation = operation});
        require_in(check_handed_on(pencil, Signs::any), "reason=device-failed");
    }
    arrange({.fatal_operation = last / 2});
    require_in(check_handed_on(pencil, Signs::any), "reason=device-failed");
    require_in(check_handed_on(pencil, Signs::any), "reason=device-lost");

    // Where only memory was short, the standard problem within is gathered, unless ScaLAPACK binds its own symbols.
    reductions = 0;
    without_tandem(DriverCall<double>(square(), {}));
    const bool inner_calls_are_seen = reductions > 0;
    arrange({.failing_allocation = 3});
    DriverCall<double> in_steps = pencil;
    const std::string log = logged(in_steps);
    require_in(log, "pdsygvx m=14 n=14 grid=2x2 path=host reason=device-memory");
    if (inner_calls_are_seen) require_in(log, "pdsyevx m=14 n=14 grid=2x2 path=gathered");
    check_results(in_steps);
}

void grids() {
    const auto expect = [](const std::vector<std::vector<int>>& split, const std::string& gpu_of_each_rank) {
        const Grid grid = own_of(split);
        const std::string log = check_gathered(DriverCall<double>(grid, {}));
        const std::size_t gpu = log.find(" gpu=");
        require((gpu != std::string::npos ? log[gpu + 5] : '-') == gpu_of_each_rank[rank], "the wrong GPU: " + log);
    };
    expect({{0, 1}, {2, 3}}, "0--1");
    expect({{0, 2}, {1, 3}}, "0--1");
    expect({{0}, {1}, {2}, {3}}, "0101");

    subject = "grids on other machines";
    const auto is = [](const std::vector<int>& nodes, const std::vector<int>& local_ranks,
                       std::array<Index, 3> wanted) {
        const auto [number, place] = scalapack::choose_root(nodes, local_ranks);
        return std::array<Index, 3>{number, place.ranks_on_node, place.ordinal} == wanted;
    };
    require(is({7, 7, 7, 7}, {8, 9, 10, 11}, {2, 4, 2}), "the third run of four");
    require(is({7, 7, 7, 7}, {3, 7, 11, 15}, {3, 4, 3}), "the last of four strides");
    require(is({7, 9, 7, 9}, {1, 1, 3, 3}, {2, 2, 1}), "strides on two nodes");
    require(is({7, 7, 7}, {0, 0, 0}, {0, 3, 0}), "an unknown launcher");
}

// The script gives the library to two of the ranks, with TANDEM_GATHER off.
void mixed() {
    require((dlsym(RTLD_DEFAULT, "pdsyevd_") != dlsym(library, "pdsyevd_")) == (rank < 2), "the launch is not mixed");
    for (const Routine routine : all_routines)
        require(check_handed_on(DriverCall<double>(square(), {routine})).empty(), "the call is logged");
}

// The script has laid out both versions of cgroups.
void memory() {
    subject = "spare memory";
    require(spare_memory("machine") == 4096 * 1024, "the machine's is wrong");
    require(spare_memory("version_1") == 600 && spare_memory("version_2") == 600, "a cgroup's is wrong");
    require(!spare_memory("nowhere"), "it is known without any file");
}

}  // namespace
}  // namespace tandem::cluster

using namespace tandem::cluster;

// ScaLAPACK's own would only print.
extern "C" [[gnu::visibility("default")]] void pxerbla_() { ++complaints; }

extern "C" [[gnu::visibility("default")]] void igamx2d_(void* context, void* scope, void* topology, void* m, void* n,
                                                        void* a, void* lda, void* ra, void* ca, void* ld, void* row,
                                                        void* col) {
    ++reductions;
    invoke(library, "igamx2d_", context, scope, topology, m, n, a, lda, ra, ca, ld, row, col);
}

void* glibcs_memalign(std::size_t alignment, std::size_t bytes) asm("__libc_memalign");

// The root's copies come from here, aligned to huge pages. So does its buffer for a tile.
extern "C" [[gnu::visibility("default")]] int posix_memalign(void** memory, std::size_t alignment,
                                                             std::size_t bytes) noexcept {
    Dl_info caller{};
    if (alignment > 4096 && dladdr(__builtin_return_address(0), &caller) != 0 &&
        std::strstr(caller.dli_fname, "libtandem_scalapack") != nullptr) {
        if (refuses_copies) return ENOMEM;
        copied_bytes += bytes;
    }
    *memory = glibcs_memalign(alignment, bytes);
    return *memory != nullptr ? 0 : ENOMEM;
}

int main(int argc, char** argv) {
    require(argc >= 4, "it takes a library, a scope and suites");
    library = dlopen(argv[1], RTLD_NOW | (std::string(argv[2]) == "global" ? RTLD_GLOBAL : RTLD_LOCAL));
    require(library != nullptr, "the library cannot be opened");
    int ranks = 0;
    invoke(library, "Cblacs_pinfo", &rank, &ranks);
    require(ranks == 4, "it needs four ranks");
    set("TANDEM_LOG_FILE", log_path().c_str());
    square();
    alone();

    const std::map<std::string, void (*)()> suites{
        {"model", model}, {"results", results}, {"arguments", arguments}, {"fallbacks", fallbacks},
        {"grids", grids}, {"memory", memory},   {"signs", signs},         {"mixed", mixed}};
    for (const char* suite : std::span(argv + 3, argv + argc)) suites.at(suite)();
    std::printf("rank %d: all suites pass\n", rank);
    invoke(library, "Cblacs_exit", 0);
}
