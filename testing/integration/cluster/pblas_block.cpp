// Usage: pblas_block SCALAPACK_LIBRARY global|local by_size|always_deep [OTHER_SCALAPACK...], on four ranks.
//
// Makes PBLAS's products on a 2 x 2 grid, and reads from each rank's log how PBLAS cut them.
#include <random>
#include <span>

#include "gathering_checks.hpp"

namespace tandem::cluster {
namespace {

constexpr int thin = 40;  // PBLAS would not cut it if it lay within one block of the matrices
constexpr int small = 200;
constexpr int large = 2048;  // the least order that gives each rank 1024 x 1024 elements
constexpr int one = 1;

// This rank's calls of BLAS, with their sizes and without their times.
std::string logged_calls() {
    std::string calls;
    std::ifstream log(log_path());
    for (std::string line; std::getline(log, line);) calls += line.substr(0, line.find(" path="));
    return calls;
}

// A variable that is not set then holds -1, which is no context.
[[gnu::noinline]] void spoil_stack() {
    std::array<volatile int, 1 << 14> words;
    for (volatile int& word : words) word = -1;
}

template <Scalar T>
class Products {
public:
    Products(const Grid& grid, int order) : order_(order), a_(grid, {.m = order, .placement = {.block = 16}}) {
        std::mt19937 random(rank);
        for (T& x : a_.data) x = std::uniform_real_distribution(-1.0, 1.0)(random) / order;
    }

    // So many right-hand sides take pdtrsm to the algorithm that asks for the depth before it has set its context.
    void check_square_solve() const {
        subject = "a square pdtrsm";
        const Outcome chosen = made("pdtrsm", RTLD_DEFAULT, order_);
        const Setting block("TANDEM_PBLAS_BLOCK", "32");
        require(chosen.calls == made("pdtrsm", RTLD_DEFAULT, order_).calls, "it is deep");
    }

    // Each routine has one thin extent, which PBLAS's own block would cut in two.
    void check(const std::string& name, bool is_deep, void* scope = RTLD_DEFAULT) const {
        subject = name + " of order " + std::to_string(order_);
        const auto at_depth = [&](const char* depth) {
            const Setting block("TANDEM_PBLAS_BLOCK", depth);
            return made(name, scope);
        };
        const Outcome chosen = made(name, scope), own = at_depth("32"), deep = at_depth(is_complex<T> ? "256" : "512");
        require(own.calls != deep.calls || rank != 0, "TANDEM_PBLAS_BLOCK does not hold");
        require(chosen.calls == (is_deep ? deep : own).calls, is_deep ? "it is not deep" : "it is deep");
        require(chosen.result != a_.data || rank != 0, "nothing was computed");
        const auto agree = [](T x, T y) { return std::norm(x - y) < 0x1p-104; };  // n eps times the entries' bound
        require(std::ranges::equal(chosen.result, (is_deep ? own : deep).result, agree),
                "the depth changes the result");
    }

private:
    struct Outcome {
        std::vector<T> result;
        std::string calls;
    };

    Outcome made(const std::string& name, void* scope, int rhs = thin) const {
        std::remove(log_path().c_str());
        std::vector<T> c = a_.data;
        const T alpha = 2, beta = 3;
        const auto matrix = [&](const T* data) { return std::tuple(data, &one, &one, a_.descriptor.data()); };
        const auto call = [&](auto... runs) {
            spoil_stack();
            std::apply([&](auto... all) { invoke(scope, name + '_', all...); }, std::tuple_cat(runs...));
        };
        const auto a = matrix(a_.data.data());
        const auto output = std::tuple_cat(std::tuple(&beta), matrix(c.data()));
        const int* const n = &order_;
        if (name.ends_with("gemm")) {
            call(std::tuple("N", "T", n, n, &thin, &alpha), a, a, output);
        } else if (name.ends_with("trmm")) {
            call(std::tuple("R", "U", "N", "U", &thin, n, &alpha), a, matrix(c.data()));
        } else if (name.ends_with("trsm")) {
            call(std::tuple("l", "L", "N", "U", n, &rhs, &alpha), a, matrix(c.data()));
        } else if (name.ends_with("mm")) {
            call(std::tuple("L", "U", n, &thin, &alpha), a, a, output);
        } else if (name.ends_with("rk")) {
            call(std::tuple("L", "N", n, &thin, &alpha), a, output);
        } else {
            call(std::tuple("U", "N", n, &thin, &alpha), a, a, output);
        }
        return {std::move(c), logged_calls()};
    }

    int order_;
    Distributed<T> a_;
};

void check_routines(const Grid& grid, int order, bool is_deep) {
    const Products<double> real(grid, order);
    for (const char* name : {"pdgemm", "pdsymm", "pdsyrk", "pdsyr2k", "pdtrmm", "pdtrsm"}) real.check(name, is_deep);
    const Products<Complex> complex(grid, order);
    for (const char* name : {"pzhemm", "pzherk", "pzher2k"}) complex.check(name, is_deep);
}

}  // namespace
}  // namespace tandem::cluster

using namespace tandem::cluster;

int main(int argc, char** argv) {
    require(argc >= 4, "it takes a library, a scope and a rule");
    library = dlopen(argv[1], RTLD_NOW | (std::string(argv[2]) == "global" ? RTLD_GLOBAL : RTLD_LOCAL));
    require(library != nullptr, "the library cannot be opened");
    int ranks = 0;
    invoke(library, "Cblacs_pinfo", &rank, &ranks);
    require(ranks == 4, "it needs four ranks");
    set("TANDEM_LOG_FILE", log_path().c_str());
    const Grid grid(2, {0, 1, 2, 3});

    const bool by_size = std::string(argv[3]) == "by_size";
    if (by_size) {
        Products<double>(grid, large - 1).check("pdgemm", false);
        check_routines(grid, large, true);
        Products<double>(grid, large / 2).check_square_solve();
        // To Tandem this call is like any outside level 3, since it goes straight to ScaLAPACK.
        Products<double>(grid, large).check("pdgemm", false, library);
    }
    check_routines(grid, small, !by_size);

    // Tandem cannot tell the sizes of these callers' products.
    subject = "pilaenv_";
    require(invoke<int>(RTLD_DEFAULT, "pilaenv_", &grid.context, "D") == 512, "a static ScaLAPACK has no deep block");
    for (const char* path : std::span(argv + 4, argv + argc)) {
        void* const other = dlopen(path, RTLD_NOW);
        require(other != nullptr && invoke<int>(other, "has_deep_block"), std::string(path) + " has no deep block");
    }
    std::printf("rank %d: all depths are right\n", rank);
    invoke(library, "Cblacs_exit", 0);
}
