#include "interfaces/drop_in/invocation.hpp"

#include <tandem/tandem.h>

#include <cctype>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "core/tuning.hpp"
#include "interfaces/drop_in/call_site.hpp"

// The program's own, or its LAPACKE's, if it has one.
extern "C" [[gnu::weak, gnu::visibility("default")]] void LAPACKE_xerbla(const char* name, tandem::Index info);

namespace tandem::drop_in {
namespace {

using dispatch::DropIn;

constexpr Index query = -1;

// Raises the size in work(1) or rwork(1), of which the real part counts. Single precision would round a large one down.
template <std::floating_point R>
void raise_size(void* array, Index parts, Index least, bool from_zero) {
    R* const first = static_cast<R*>(array);
    if (from_zero) std::fill_n(first, parts, R{0});
    auto size = static_cast<R>(least);
    if (static_cast<long double>(size) < least) size = std::nextafter(size, std::numeric_limits<R>::infinity());
    *first = std::max(*first, size);
}

int forward_to_fortran(const Invocation& call, AddressList arguments) {
    call.site.displaced.invoke(arguments, call.called.symbol.letters.size());
    return call.called.symbol.kind == Symbol::Kind::blas
               ? 0
               : static_cast<int>(host::load_integer(arguments.back(), false));
}

// A product's work goes with its three sizes. Any other routine's may go with the cube of its largest.
bool is_negligible(const Symbol& symbol, AddressList arguments, bool wide) {
    const AddressList sizes = arguments.subspan(symbol.first_size, symbol.size_count);
    if (symbol.kind != Symbol::Kind::blas) {
        return std::ranges::all_of(sizes, [=](const void* address) {
            const auto size = static_cast<double>(host::load_integer(address, wide));
            return size * size * size < tuning::negligible_volume;
        });
    }
    double product = 1;
    double largest = 0;
    for (const void* address : sizes) {
        const auto size = static_cast<double>(host::load_integer(address, wide));
        product *= size;
        largest = std::max(largest, size);
    }
    return (symbol.size_count == 3 ? product : product * largest) < tuning::negligible_volume;
}

}  // namespace

const dispatch::PrivateEntries& entries() {
    static const dispatch::PrivateEntries* const table = tandem_private_entries(TANDEM_VERSION);
    if (table == nullptr) throw Error(TANDEM_ERROR_INTERNAL, "libtandem is not of version " TANDEM_VERSION);
    return *table;
}

Invocation::Invocation(const Export& name, const void* caller, const Form& given, AddressList arguments,
                       Forward forward)
    : called(name), site(call_site(name, caller)), form(given), arguments_(arguments), forward_(std::move(forward)) {}

void Invocation::for_each_argument(auto visit) const {
    std::size_t position = 0;
    for (const Role role : roles()) {
        if (position < arguments_.size() && (form.has_workspace || !is_workspace(role))) visit(role, position++);
    }
}

int Invocation::run() const {
    const bool skips = site.displaced && is_negligible(called.symbol, arguments_, site.wide) &&
                       (entries().skips_negligible_call(called.symbol) || may_come_from_latdf());
    return skips || (site.displaced && calls_the_program()) ? forward_(*this, arguments_) : offer();
}

// A sorting gees calls the program's function, which may jump out, as SciPy's does for an exception. So none of
// libtandem's frames may be on the stack, and the displaced routine sends us its steps instead.
bool Invocation::calls_the_program() const {
    if (called.symbol.index != symbols::gees.index && called.symbol.index != symbols::geesx.index) return false;
    const char sort = *static_cast<const char*>(arguments_[1]);
    return sort == 'S' || sort == 's';
}

// LAPACK's latdf reads a null vector that its gecon happens to leave in the workspace. So whatever the settings, the
// displaced routine gets the orders that latdf takes.
bool Invocation::may_come_from_latdf() const {
    constexpr Index latdfs_largest_order = 8;
    return called.symbol.index == symbols::gecon.index &&
           host::load_integer(arguments_[called.symbol.first_size], site.wide) <= latdfs_largest_order;
}

// The displaced routine reports a bad argument once none of libtandem's frames is left for the program's xerbla to
// jump over.
int Invocation::offer() const {
    const auto forward_as_given = [this] { return forward_(*this, arguments_); };
    const std::function<int()> forward = std::cref(forward_as_given);
    DropIn offer{site, site.displaced ? &forward : nullptr, form.scans_for_nan};
    Convention convention{form.layout, called.has_layout ? 1 : 0, Space::host, site.wide};
    host::Addresses parsed;
    for_each_argument([&](Role role, std::size_t position) {
        if (is_length(role)) offer.given[role] = host::load_integer(arguments_[position], site.wide);
        if (is_length(role) && offer.given[role] == query) convention.is_query = true;
        if (!is_workspace(role) && role != Role::info) parsed.push_back(arguments_[position]);
    });
    if (called.symbol.has_superb) parsed.push_back(form.has_workspace ? nullptr : arguments_.back());

    const int info =
        entries().routines[called.symbol.index][called.precision.index]({convention, nullptr, &offer}, parsed);
    const bool failed = info <= TANDEM_ERROR_NO_DEVICE;
    switch (offer.stage) {
        case DropIn::Stage::forwarded: return info;
        case DropIn::Stage::served: return report_best_workspace(offer), info;
        case DropIn::Stage::holds_nan: return offer.forward != nullptr ? forward() : info;
        case DropIn::Stage::committed:
            if (failed) return announce_failure(called, info, tandem_last_error());
            break;
        case DropIn::Stage::unserved: break;
    }
    if (info == 0 && convention.is_query) return answer_query(offer);
    if (offer.forward != nullptr) return forward();
    if (failed) return announce_failure(called, info, tandem_last_error());

    // No routine stands behind us to say which argument is bad. Those that Tandem counted leave out the workspace.
    std::size_t bad = 0;
    int counted = convention.leading_arguments;
    for_each_argument([&](Role role, std::size_t position) {
        const bool is_short = info == 0 && is_length(role) && offer.given[role] < offer.least[role];
        if (bad == 0 && (is_workspace(role) ? is_short : ++counted == -info)) bad = position + 1;
    });
    return refuse(bad);
}

int Invocation::answer_query(const DropIn& offer) const {
    const int info = offer.forward != nullptr ? (*offer.forward)() : 0;
    if (info == 0) raise_workspace(offer.least, offer.forward == nullptr);
    return info;
}

// As LAPACK does, a call leaves in work(1) what a query would. A query reads and writes no other array.
void Invocation::report_best_workspace(const DropIn& offer) const {
    if (!form.has_workspace || std::ranges::none_of(roles(), is_length)) return;
    if (!site.answers_queries) return raise_workspace(offer.least, true);
    Index unwanted = 0;
    host::Addresses asking(arguments_);
    for_each_argument([&](Role role, std::size_t position) {
        if (is_length(role)) asking[position] = &query;
        if (role == Role::count || role == Role::info) asking[position] = &unwanted;
    });
    forward_(*this, asking);
    raise_workspace(offer.least, false);
}

// An array comes right before its length, if it has one.
void Invocation::raise_workspace(WorkspaceSizes least, bool from_zero) const {
    for_each_argument([&](Role role, std::size_t position) {
        if (!is_workspace(role) || is_length(role)) return;
        void* const array = const_cast<void*>(arguments_[position]);
        if (array == nullptr || !(called.symbol.sizes_all || is_length(roles()[position + 1]))) return;
        const Index size = std::max<Index>(least[role], 1);
        if (role == Role::integer_work) {
            host::store_integer(array, site.wide, std::max(size, from_zero ? 0 : host::load_integer(array, site.wide)));
        } else {
            const Index parts = role == Role::work && called.precision.is_complex() ? 2 : 1;
            (called.precision.is_double() ? raise_size<double> : raise_size<float>)(array, parts, size, from_zero);
        }
    });
}

// The position is counted from 1, and is 0 for LAPACKE's layout. LAPACKE checks that and a row-major matrix's leading
// dimension itself, and leaves the rest to LAPACK.
int Invocation::refuse(std::size_t position) const {
    const int info = -static_cast<int>(position) - (called.has_layout ? 1 : 0);
    std::string name = called.symbol.name(called.precision);
    const bool in_work_form =
        position > 0 && form.layout == TANDEM_ROW_MAJOR && roles()[position - 1] == Role::leading_dimension;
    if (called.has_layout && (position == 0 || in_work_form)) {
        name = "LAPACKE_" + name + (in_work_form || form.has_workspace ? "_work" : "");
        if (LAPACKE_xerbla != nullptr) return LAPACKE_xerbla(name.c_str(), info), info;
        std::fprintf(stderr, "tandem: argument %d of %s is bad\n", -info, name.c_str());
    } else {
        for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
        site.lapack->report_bad_argument(name, static_cast<Index>(position));
    }
    return info;
}

int announce_failure(const Export& called, int code, const char* cause) {
    if (called.symbol.kind == Symbol::Kind::blas) {
        std::fprintf(stderr, "tandem: %s failed, and BLAS cannot return an error: %s\n", called.name, cause);
        std::abort();
    }
    std::fprintf(stderr, "tandem: %s failed with info = %d (%s): %s\n", called.name, code, tandem_strerror(code),
                 cause);
    return code;
}

[[gnu::flatten]] void* shortcut(const Export& called, const void* caller, AddressList arguments) {
    const host::CallSite* const site = known_call_site(called, caller);
    const bool skips = site != nullptr && site->displaced && is_negligible(called.symbol, arguments, site->wide) &&
                       entries().skips_by_default(called.symbol);
    return skips ? site->displaced.address : nullptr;
}

void serve_fortran(const Export& called, const void* caller, AddressList arguments) {
    bool wide = is_ilp64(called.spelling);
    const auto run = [&](const Invocation& call) { return wide = call.site.wide, call.run(); };
    const int info = with_invocation(run, called, caller, Invocation::Form{}, arguments, forward_to_fortran);
    if (called.symbol.kind != Symbol::Kind::blas) host::store_integer(const_cast<void*>(arguments.back()), wide, info);
}

}  // namespace tandem::drop_in
