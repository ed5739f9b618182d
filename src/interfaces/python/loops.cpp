// A loop takes each problem down the way of a call under LAPACK's name, with NumPy's own loop as the displaced routine.
// So routing, the fallback, the signs and the log are the drop-in's.
#include "interfaces/python/loops.hpp"

#include <functional>
#include <utility>

#include "dispatch/boundary.hpp"
#include "dispatch/dispatch.hpp"
#include "dispatch/entries.hpp"
#include "dispatch/routing.hpp"
#include "interfaces/python/functions.hpp"
#include "interfaces/python/gil.hpp"

namespace tandem::numpy {
namespace {

// What became of the problems that one call of `execute` dealt with.
struct Outcome {
    Index problems = 1;
    int flags = 0;
    bool lost_input = false;
};

// Slabs need host matrices that may be overwritten. NumPy's own loop makes those, and then calls the drop-in.
struct NeedsSlabs {};

template <Scalar T, typename Function, typename Routine = decltype(std::declval<Function>().describe())>
class LoopRequest final : public dispatch::RequestFor<Routine> {
public:
    LoopRequest(const Function& function, const Routine& routine, const Arguments& none, Outcome& outcome)
        : dispatch::RequestFor<Routine>(routine, precision_of<T>, none), function_(function), outcome_(outcome) {}

    int on_device(const DeviceLibrary& library, Call& call, const Machine& machine,
                  const SlabPlan* slabs) const override {
        if (slabs != nullptr) throw NeedsSlabs();
        Stage<T> stage(library, call, machine);
        try {
            const int info = function_.on_device(stage);
            if (info != 0) function_.fail();
            outcome_.flags = info != 0 ? FE_INVALID : stage.flags;
            return info;
        } catch (...) {
            outcome_.lost_input = call.wrote_to_host_matrix = stage.has_overwritten_input();
            throw;
        }
    }

private:
    const Function& function_;
    Outcome& outcome_;
};

// Deals with problem `first`, or with all from there on if no GPU could speed them up.
void offer(const dispatch::Request& request, const Stack& stack, Index first, Outcome& outcome, Gil& gil) {
    bool is_done = false;
    const auto run_own_loop = [&](Index problems) {
        outcome = {problems, stack.run_own_loop({first, first + problems})};
        is_done = true;
        return outcome.flags & FE_INVALID;
    };
    dispatch::guarded([&] {
        const auto settings = current_settings(Environment::as_last_read);
        const bool is_large = dispatch::sizes_might_be_offloaded(*settings, request);
        if (is_large) gil.release();  // a small call would wait longer to get it back than it runs
        const Index problems = is_large ? 1 : stack.count() - first;
        const std::function<int()> forward = [&] { return run_own_loop(problems); };
        const host::CallSite site{false, {}, &host::find_lapack(settings->host_lapack)};
        dispatch::DropIn drop_in{site, &forward};
        try {
            dispatch::execute({.convention = {}, .drop_in = &drop_in}, request);
            is_done = true;
        } catch (const NeedsSlabs&) {
        }
    });
    if (!is_done && !outcome.lost_input) run_own_loop(1);
}

void restore_flags(int flags) {
    std::feclearexcept(FE_ALL_EXCEPT);
    std::feraiseexcept(flags);
}

bool passes_by(const routines::Sizes& sizes, const Symbol& symbol) {
    return sizes.empty ||
           (dispatch::is_negligible(sizes) && tandem_private_entries(TANDEM_VERSION)->skips_negligible_call(symbol));
}

// Strides that LAPACK cannot describe need the copy that NumPy's own loop makes, which then reaches the drop-in.
void run_through_copies(const dispatch::Request& request, const Stack& stack) {
    Gil gil;
    const int earlier_flags = std::fetestexcept(FE_ALL_EXCEPT);
    dispatch::guarded([&] {
        if (dispatch::sizes_might_be_offloaded(*current_settings(Environment::as_last_read), request)) gil.release();
    });
    restore_flags(earlier_flags);  // the model's arithmetic may have raised some
    stack.own.loop(stack.data, stack.sizes, stack.steps, stack.extra);
    gil.retake();
}

template <Scalar T, typename Function>
void run(const Stack& stack) {
    Operands first(stack, 0);
    const auto shape = Function::read(first).describe();
    if (passes_by(shape.sizes(), shape.symbol))
        return stack.own.loop(stack.data, stack.sizes, stack.steps, stack.extra);
    const Arguments none;
    if (!first.fits_lapack()) return run_through_copies(dispatch::RequestFor(shape, precision_of<T>, none), stack);

    Gil gil;
    int flags = std::fetestexcept(FE_ALL_EXCEPT);  // NumPy may call a loop several times before it looks
    for (Index problem = 0; problem < stack.count();) {
        Operands operands(stack, problem);
        const auto function = Function::read(operands);
        const auto routine = function.describe();
        Outcome outcome;
        offer(LoopRequest<T, Function>(function, routine, none, outcome), stack, problem, outcome, gil);
        if (outcome.lost_input) function.fail();
        flags |= outcome.lost_input ? FE_INVALID : outcome.flags;
        problem += outcome.problems;
    }
    gil.retake();
    restore_flags(flags);
}

template <typename Function>
OwnLoop own_loop;

template <Scalar T, typename Function>
void loop(char** data, const std::intptr_t* sizes, const std::intptr_t* steps, void* extra) {
    run<T, Function>({own_loop<Function>, data, sizes, steps, extra});
}

template <Scalar T, typename Function>
constexpr Replacement over{loop<T, Function>, &own_loop<Function>};

// What the host takes is left to numpy.linalg.qr, whose loops come back here. So the route is asked for first.
template <Scalar T>
bool try_qr(char** data, const std::intptr_t* sizes, const std::intptr_t* steps) {
    const Loop decline = [](char**, const std::intptr_t*, const std::intptr_t*, void* is_done) {
        *static_cast<bool*>(is_done) = false;
    };
    const OwnLoop own{decline, 3, 4};
    bool is_done = false;
    const Stack stack{own, data, sizes, steps, &is_done};
    Operands operands(stack, 0);
    const auto routine = WholeQr<T>::read(operands).describe();
    dispatch::guarded([&] {
        const auto settings = current_settings(Environment::as_last_read);
        const Arguments none;
        const dispatch::RequestFor request(routine, precision_of<T>, none);
        is_done = operands.fits_lapack() &&
                  dispatch::choose_route(*settings, request, dispatch::Saving::counts_later).host_reason == nullptr;
    });
    if (is_done) run<T, WholeQr<T>>(stack);
    return is_done;
}

struct Gufunc {
    std::string_view name;
    std::string_view signature;
    std::string_view types;  // with T for the element, d for a real number and D for a complex one
    Replacement replacement;
};

// numpy.linalg computes in double precision, whatever it is given.
template <Scalar T>
constexpr auto gufuncs = std::to_array<Gufunc>({
    {"solve", "(m,m),(m,n)->(m,n)", "TT->T", over<T, Solve<T, Rhs::matrix>>},
    {"solve1", "(m,m),(m)->(m)", "TT->T", over<T, Solve<T, Rhs::vector>>},
    {"inv", "(m,m)->(m,m)", "T->T", over<T, Solve<T, Rhs::identity>>},
    {"det", "(m,m)->()", "T->T", over<T, Determinant<T, false>>},
    {"slogdet", "(m,m)->(),()", "T->Td", over<T, Determinant<T, true>>},
    {"cholesky_lo", "(m,m)->(m,m)", "T->T", over<T, Cholesky<T, Part::lower>>},
    {"cholesky_up", "(m,m)->(m,m)", "T->T", over<T, Cholesky<T, Part::upper>>},
    {"qr_r_raw", "(m,n)->(p)", "T->T", over<T, Reflectors<T>>},
    {"qr_reduced", "(m,n),(k)->(m,k)", "TT->T", over<T, FormQ<T, false>>},
    {"qr_complete", "(m,n),(n)->(m,m)", "TT->T", over<T, FormQ<T, true>>},
    {"eigh_lo", "(m,m)->(m),(m,m)", "T->dT", over<T, Eigh<T, Part::lower, true>>},
    {"eigh_up", "(m,m)->(m),(m,m)", "T->dT", over<T, Eigh<T, Part::upper, true>>},
    {"eigvalsh_lo", "(m,m)->(m)", "T->d", over<T, Eigh<T, Part::lower, false>>},
    {"eigvalsh_up", "(m,m)->(m)", "T->d", over<T, Eigh<T, Part::upper, false>>},
    {"eig", "(m,m)->(m),(m,m)", "T->DD", over<T, Eig<T, true>>},
    {"eigvals", "(m,m)->(m)", "T->D", over<T, Eig<T, false>>},
    {"svd", "(m,n)->(p)", "T->d", over<T, Svd<T, SvdJob::none>>},
    {"svd_s", "(m,n)->(m,p),(p),(p,n)", "T->TdT", over<T, Svd<T, SvdJob::thin>>},
    {"svd_f", "(m,n)->(m,m),(p),(n,n)", "T->TdT", over<T, Svd<T, SvdJob::all>>},
    {"lstsq", "(m,n),(m,nrhs),()->(n,nrhs),(nrhs),(),(p)", "TTd->Tdid", over<T, Lstsq<T>>},

    // In older NumPys a signature could not name the smaller of m and n. Each pair shares its table of loops, so to
    // replace one is to replace both.
    {"qr_r_raw_m", "(m,n)->(m)", "T->T", over<T, Reflectors<T>>},
    {"qr_r_raw_n", "(m,n)->(n)", "T->T", over<T, Reflectors<T>>},
    {"svd_m", "(m,n)->(m)", "T->d", over<T, Svd<T, SvdJob::none>>},
    {"svd_n", "(m,n)->(n)", "T->d", over<T, Svd<T, SvdJob::none>>},
    {"svd_m_s", "(m,n)->(m,m),(m),(m,n)", "T->TdT", over<T, Svd<T, SvdJob::thin>>},
    {"svd_n_s", "(m,n)->(m,n),(n),(n,n)", "T->TdT", over<T, Svd<T, SvdJob::thin>>},
    {"svd_m_f", "(m,n)->(m,m),(m),(n,n)", "T->TdT", over<T, Svd<T, SvdJob::all>>},
    {"svd_n_f", "(m,n)->(m,m),(n),(n,n)", "T->TdT", over<T, Svd<T, SvdJob::all>>},
    {"lstsq_m", "(m,n),(m,nrhs),()->(n,nrhs),(nrhs),(),(m)", "TTd->Tdid", over<T, Lstsq<T>>},
    {"lstsq_n", "(m,n),(m,nrhs),()->(n,nrhs),(nrhs),(),(n)", "TTd->Tdid", over<T, Lstsq<T>>},
});

template <Scalar T>
Replacement find(std::string_view name, std::string_view signature, std::string_view types) {
    const auto as_numpy = [](char letter) { return letter != 'T' ? letter : is_complex<T> ? 'D' : 'd'; };
    for (const Gufunc& known : gufuncs<T>) {
        if (known.name == name && known.signature == signature && std::ranges::equal(known.types, types, {}, as_numpy))
            return known.replacement;
    }
    return {};
}

}  // namespace

Replacement find_replacement(std::string_view name, std::string_view signature, std::string_view types) {
    return (types.starts_with('D') ? find<std::complex<double>> : find<double>)(name, signature, types);
}

bool try_whole_qr(bool is_complex, char** data, const std::intptr_t* sizes, const std::intptr_t* steps) {
    return (is_complex ? try_qr<std::complex<double>> : try_qr<double>)(data, sizes, steps);
}

}  // namespace tandem::numpy
