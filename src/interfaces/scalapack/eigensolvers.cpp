// ScaLAPACK's Hermitian eigensolvers and its SVD.
#include <cstdarg>
#include <functional>

#include "dispatch/entries.hpp"
#include "interfaces/scalapack/eigen_call.hpp"
#include "interfaces/scalapack/gathered_call.hpp"
#include "interfaces/scalapack/svd_call.hpp"

namespace tandem::scalapack {
namespace {

// What is handed on here without a vote is so on every process, or on one that ScaLAPACK would not wait for either.
template <typename Call>
void serve(const char* symbol, const void* caller, ArgumentList& arguments, auto... kind) {
    const Displaced scalapack = displaced(symbol, caller);
    if (!scalapack.has_all_of_blacs || dispatch::Inside::holds_at(__builtin_frame_address(0)))
        return arguments.pass_to(scalapack.routine);
    const dispatch::PrivateEntries* entries = tandem_private_entries(TANDEM_VERSION);
    const dispatch::Gathering* tandem = entries != nullptr ? &entries->gathering : nullptr;
    if (tandem != nullptr && !tandem->is_on()) return arguments.pass_to(scalapack.routine);
    const Call call(arguments, kind...);
    if (call.returns_at_once()) return arguments.pass_to(scalapack.routine);
    const Grid grid(scalapack.blacs, call.context());
    if (!grid.has_this_process()) return arguments.pass_to(scalapack.routine);

    const auto run = [&] { return GatheredCall(tandem, grid, call, arguments, scalapack.routine).run(symbol); };
    if (tandem == nullptr) return void(run());
    tandem->log(std::cref(run));
}

}  // namespace

// Every argument is an address, and Linux passes those to a variadic function as to any other.
#define EXPORT(name, count, Call, ...)                                           \
    extern "C" [[gnu::visibility("default")]] void name(void* first, ...) {      \
        std::va_list rest;                                                       \
        va_start(rest, first);                                                   \
        ArgumentList arguments(count, first, rest);                              \
        va_end(rest);                                                            \
        serve<Call>(#name, __builtin_return_address(0), arguments, __VA_ARGS__); \
    }

// With the numbers of their arguments. A complex eigensolver also has RWORK and its length, and the SVD has RWORK
// alone.
#define EXPORT_ALL(x, sy, T)                                                                                   \
    EXPORT(p##x##sy##ev_, 15 + 2 * is_complex<T>, EigenCall<T>, EigenMethod::qr_iteration)                     \
    EXPORT(p##x##sy##evd_, 17 + 2 * is_complex<T>, EigenCall<T>, EigenMethod::divide_and_conquer)              \
    EXPORT(p##x##sy##evr_, 24 + 2 * is_complex<T>, EigenCall<T>, EigenMethod::relatively_robust)               \
    EXPORT(p##x##sy##evx_, 29 + 2 * is_complex<T>, EigenCall<T>, EigenMethod::bisection)                       \
    EXPORT(p##x##sy##gvx_, 34 + 2 * is_complex<T>, EigenCall<T>, EigenMethod::bisection, /*generalized=*/true) \
    EXPORT(p##x##gesvd_, 20 + is_complex<T>, SvdCall<T>, SvdMethod::qr_iteration)

EXPORT_ALL(s, sy, float)
EXPORT_ALL(d, sy, double)
EXPORT_ALL(c, he, std::complex<float>)
EXPORT_ALL(z, he, std::complex<double>)

}  // namespace tandem::scalapack
