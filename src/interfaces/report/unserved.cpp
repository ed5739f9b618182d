// LAPACK's costly drivers that Tandem does not serve. Each call is timed, and goes on to the displaced routine.
#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "core/tuning.hpp"
#include "interfaces/drop_in/call_site.hpp"
#include "interfaces/drop_in/invocation.hpp"

namespace tandem::drop_in {
namespace {

// What it takes to pass a call on.
struct Shape {
    std::size_t arguments;
    std::size_t letters;
    std::size_t position_of_m;
    std::size_t position_of_n;
};

void pass_on(const Export& called, const void* caller, const Shape& shape, AddressList arguments) {
    const host::CallSite site = call_site(called, caller);
    if (!site.displaced) {
        std::fprintf(stderr, "tandem: the program calls %s, which none of its libraries has\n", called.name);
        std::abort();
    }
    const auto call = [&] { site.displaced.invoke(arguments, shape.letters); };
    const Index m = host::load_integer(arguments[shape.position_of_m], site.wide);
    const Index n = host::load_integer(arguments[shape.position_of_n], site.wide);
    const auto order = static_cast<double>(std::max(m, n));
    if (order * order * order < tuning::negligible_volume && entries().skips_negligible_call(called.symbol))
        return call();
    entries().time_unserved(called, m, n, std::cref(call));
}

constexpr Symbol unserved(std::string_view stem) {
    return {0, Symbol::Kind::helper, {stem, {}}, {stem, {}}, {}, 0, 0, false, false};
}

}  // namespace
}  // namespace tandem::drop_in

using namespace tandem;
using namespace tandem::drop_in;

// Every argument is an address, and Linux passes those to a variadic function as to any other.
#define TANDEM_UNSERVED_NAME(name, spelling, stem, T, ...)                                           \
    extern "C" [[gnu::visibility("default")]] void name(const void* first, ...) {                    \
        static constexpr Symbol symbol = unserved(#stem);                                            \
        static constexpr Export called{#name, Spelling::spelling, symbol, precision_of<T>};          \
        static constexpr Shape shape{__VA_ARGS__};                                                   \
        std::array<const void*, shape.arguments> arguments{first};                                   \
        std::va_list rest;                                                                           \
        va_start(rest, first);                                                                       \
        for (std::size_t i = 1; i < arguments.size(); ++i) arguments[i] = va_arg(rest, const void*); \
        va_end(rest);                                                                                \
        pass_on(called, __builtin_return_address(0), shape, arguments);                              \
    }

#define TANDEM_UNSERVED_NAMES(name, ...)                      \
    TANDEM_UNSERVED_NAME(name##_, plain, __VA_ARGS__)         \
    TANDEM_UNSERVED_NAME(name##_64_, ilp64, __VA_ARGS__)      \
    TANDEM_UNSERVED_NAME(scipy_##name##_, scipy, __VA_ARGS__) \
    TANDEM_UNSERVED_NAME(scipy_##name##_64_, scipy_ilp64, __VA_ARGS__)

#define TANDEM_UNSERVED(real, real_arguments, complex_stem, complex_arguments, ...)                           \
    TANDEM_UNSERVED_NAMES(s##real, real, float, real_arguments, __VA_ARGS__)                                  \
    TANDEM_UNSERVED_NAMES(d##real, real, double, real_arguments, __VA_ARGS__)                                 \
    TANDEM_UNSERVED_NAMES(c##complex_stem, complex_stem, std::complex<float>, complex_arguments, __VA_ARGS__) \
    TANDEM_UNSERVED_NAMES(z##complex_stem, complex_stem, std::complex<double>, complex_arguments, __VA_ARGS__)

// The real and the complex routine, each with its number of arguments. Then the number of letters among those, and the
// positions of m and n. A routine that Tandem comes to serve must leave this list.
// clang-format off
TANDEM_UNSERVED(ggev,   17, ggev,   17, 2, 2, 2)
TANDEM_UNSERVED(ggev3,  17, ggev3,  17, 2, 2, 2)
TANDEM_UNSERVED(gges,   21, gges,   21, 3, 4, 4)
TANDEM_UNSERVED(gges3,  21, gges3,  21, 3, 4, 4)
TANDEM_UNSERVED(sbev,   11, hbev,   12, 2, 2, 2)
TANDEM_UNSERVED(sbevd,  14, hbevd,  16, 2, 2, 2)
TANDEM_UNSERVED(sbevx,  22, hbevx,  23, 3, 3, 3)
TANDEM_UNSERVED(gesvdx, 21, gesvdx, 22, 3, 3, 4)
TANDEM_UNSERVED(gesvj,  14, gesvj,  16, 3, 3, 4)
TANDEM_UNSERVED(gejsv,  19, gejsv,  21, 6, 6, 7)
TANDEM_UNSERVED(ggsvd3, 24, ggsvd3, 25, 3, 3, 4)
TANDEM_UNSERVED(gerqf,   8, gerqf,   8, 0, 0, 1)
TANDEM_UNSERVED(geqlf,   8, geqlf,   8, 0, 0, 1)
TANDEM_UNSERVED(gglse,  13, gglse,  13, 0, 0, 1)
TANDEM_UNSERVED(ggglm,  13, ggglm,  13, 0, 0, 1)
TANDEM_UNSERVED(pstrf,   9, pstrf,   9, 1, 1, 1)
TANDEM_UNSERVED(pptrf,   4, pptrf,   4, 1, 1, 1)
TANDEM_UNSERVED(sptrf,   5, hptrf,   5, 1, 1, 1)
TANDEM_UNSERVED(trsyl,  13, trsyl,  13, 2, 3, 4)
// clang-format on
