// The threads of the program's own OpenMP and BLAS. Tandem links neither, so it asks those that the program has.
#include <dlfcn.h>
#include <magma_threadsetting.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <optional>
#include <span>
#include <thread>

namespace {

struct ThreadControl {
    const char* getter;
    const char* setter;
};

constexpr std::array openmp{ThreadControl{"omp_get_max_threads", "omp_set_num_threads"}};
constexpr std::array lapack{ThreadControl{"MKL_Get_Max_Threads", "MKL_Set_Num_Threads"},
                            ThreadControl{"openblas_get_num_threads", "openblas_set_num_threads"}, openmp[0]};

// Both use the first of the controls that the program has.
std::optional<int> get_threads(std::span<const ThreadControl> controls) {
    for (const ThreadControl& control : controls) {
        if (void* get = dlsym(RTLD_DEFAULT, control.getter)) return reinterpret_cast<int (*)()>(get)();
    }
    return std::nullopt;
}

void set_threads(std::span<const ThreadControl> controls, int threads) {
    if (threads < 1) return;
    for (const ThreadControl& control : controls) {
        if (void* set = dlsym(RTLD_DEFAULT, control.setter)) return reinterpret_cast<void (*)(int)>(set)(threads);
    }
}

}  // namespace

magma_int_t magma_get_omp_numthreads() { return get_threads(openmp).value_or(1); }
magma_int_t magma_get_lapack_numthreads() { return get_threads(lapack).value_or(1); }
void magma_set_omp_numthreads(magma_int_t threads) { set_threads(openmp, threads); }
void magma_set_lapack_numthreads(magma_int_t threads) { set_threads(lapack, threads); }

magma_int_t magma_get_parallel_numthreads() {
    const int cores = std::max(static_cast<int>(std::thread::hardware_concurrency()), 1);
    const char* const setting = std::getenv("MAGMA_NUM_THREADS");
    const long wanted = setting != nullptr ? std::strtol(setting, nullptr, 10) : get_threads(openmp).value_or(cores);
    return static_cast<int>(std::clamp<long>(wanted, 1, cores));
}
