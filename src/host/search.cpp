#include "host/search.hpp"

#include <array>
#include <atomic>
#include <filesystem>
#include <map>
#include <tuple>

#include "core/lifetime.hpp"
#include "core/loading.hpp"
#include "core/log.hpp"
#include "host/loader.hpp"

namespace tandem::host {
namespace {

constexpr std::array well_known{"libopenblas.so.0", "libmkl_rt.so.3",    "libmkl_rt.so.2",
                                "libmkl_rt.so",     "libflexiblas.so.3", "liblapack.so.3"};

Routine in_scope(void* scope, Spelling spelling, const std::string& name) {
    return examine(dlsym(scope, spelled(spelling, name).c_str()), spelling, name);
}

// A library's calls to its own routines go to the program's LAPACK if that has the same names.
bool clashes_with_the_programs(const Routine& plain) {
    return plain && plain_names_are_wide(RTLD_DEFAULT).value_or(plain.wide) != plain.wide;
}

Routine under_any_spelling(void* scope, const std::string& name) {
    for (const Spelling spelling : all_spellings) {
        const Routine routine = in_scope(scope, spelling, name);
        if (routine && !(spelling == Spelling::plain && clashes_with_the_programs(routine))) return routine;
    }
    return {};
}

bool has_any_routine(void* scope) {
    return std::ranges::any_of(symbols::all, [=](const Symbol* symbol) {
        return symbol->kind == Symbol::Kind::lapack && std::ranges::any_of(all_precisions, [=](Precision precision) {
                   return bool(under_any_spelling(scope, symbol->name(precision)));
               });
    });
}

// The library that TANDEM_HOST_LAPACK names. Null if there is none, or none that can serve.
void* open_named(const std::string& setting) {
    if (setting.empty()) return nullptr;
    const char* complaint = "it accepts the name or path of a LAPACK library that can be loaded";
    void* library = in_library(
        setting.c_str(),
        [&](void* scope) {
            if (clashes_with_the_programs(in_scope(scope, Spelling::plain, "ilaver")))
                complaint = "the program has a LAPACK with the same names and integers of another width";
            return has_any_routine(scope) ? scope : nullptr;
        },
        0);
    if (library == nullptr)
        warn_once("TANDEM_HOST_LAPACK cannot be \"" + setting + "\": " + complaint + ". Using the default.");
    return library;
}

// Where a search starts.
struct Origin {
    std::string setting;
    const char* displaced_library = nullptr;
    Spelling spelling = Spelling::plain;

    auto operator<=>(const Origin&) const = default;
};

class FoundLapack final : public Lapack {
public:
    explicit FoundLapack(const Origin& origin) : origin_(origin), named_(open_named(origin.setting)) {}

    void* named() const { return named_; }

    Routine find(const Symbol& symbol, Precision precision) const override {
        Known& known = known_[symbol.index][precision.index];
        if (void* address = known.address) return {address, known.wide};
        const Routine routine = search(symbol.name(precision));
        const std::lock_guard lock(table_mutex());
        if (known.address == nullptr) {
            known.wide = routine.wide;
            known.address = routine.address;
        }
        return {known.address, known.wide};
    }

    // Looking up xerbla itself would miss one that only the host's LAPACK can see, as NumPy's.
    void report_bad_argument(const std::string& routine, Index position) const override {
        const Index length = std::ssize(routine) + 1;  // an xerbla in C reads up to the null
        if (const Routine xerbla_array = search("xerbla_array"))
            return xerbla_array.invoke(std::array<const void*, 3>{routine.data(), &length, &position}, 1);
        warn("argument " + std::to_string(position) + " of " + routine + " is bad");
    }

    std::string description() const override {
        const Routine landmark = search("dgetrf");
        if (!landmark) throw missing("dgetrf");
        const Loading loading;
        const char* owner = owner_of(landmark.address);
        std::error_code ignored;
        std::string file = std::filesystem::weakly_canonical(*owner != '\0' ? owner : "/proc/self/exe", ignored);
        for (const Spelling spelling : all_spellings) {
            const std::string name = spelled(spelling, "openblas_get_config", "");
            if (void* config = in_library(owner, [&](void* scope) { return dlsym(scope, name.c_str()); }))
                return reinterpret_cast<const char* (*)()>(config)() + (" (" + file + ")");
        }
        return file;
    }

private:
    struct Known {
        std::atomic<void*> address = nullptr;
        bool wide = false;  // written before the address
    };

    Routine search(const std::string& name) const {
        const Loading loading;
        const auto as_displaced = [&](void* scope) { return in_scope(scope, origin_.spelling, name); };
        const auto as_any = [&](void* scope) { return under_any_spelling(scope, name); };
        Routine routine = named_ != nullptr ? as_any(named_) : Routine{};
        if (!routine) routine = in_library(origin_.displaced_library, as_displaced);
        if (!routine) routine = as_any(RTLD_DEFAULT);
        if (!routine) routine = in_any_loaded_library(as_any);
        for (const char* library : well_known) {
            if (!routine) routine = in_library(library, as_any, 0);
        }
        return routine;
    }

    Origin origin_;
    void* named_;
    mutable std::array<std::array<Known, all_precisions.size()>, symbols::all.size()> known_;
};

struct Tables {
    std::map<Origin, std::unique_ptr<FoundLapack>> lapacks;
    std::map<CallOrigin, CallSite> sites;
};

// The lock is not held during the search, which may wait for the loader.
template <typename Key, typename Value, typename Search>
const Value& remembered(std::map<Key, Value>& answers, const Key& key, Search look) {
    std::unique_lock lock(table_mutex());
    if (const auto known = answers.find(key); known != answers.end()) return known->second;
    lock.unlock();
    Value found = look();
    lock.lock();
    return answers.try_emplace(key, std::move(found)).first->second;
}

const FoundLapack& lapack_from(const Origin& origin) {
    return *remembered(per_process<Tables>().lapacks, origin, [&] {
        const Loading loading;
        return std::make_unique<FoundLapack>(origin);
    });
}

// As the loader would have bound the caller: to the next library in the global scope, or else to one of its own.
class Displacement {
public:
    Displacement(const Export& called, const void* caller, void* (*next)(const char*))
        : spelling_(called.spelling), caller_(caller), imported_(called.name), next_(next) {}

    Routine fortran(const std::string& name) const {
        const Loading loading;
        if (const Routine routine = examine(next_(spelled(spelling_, name).c_str()), spelling_, name)) return routine;
        return in_local_scopes(caller_, imported_, [&](void* scope) { return in_scope(scope, spelling_, name); });
    }

    // Its own calls to LAPACK then start from there.
    void* in_c(const char* name) {
        const Loading loading;
        void* address = if_foreign(next_(name));
        if (address == nullptr)
            address = in_local_scopes(caller_, imported_, [&](void* scope) { return foreign_symbol(scope, name); });
        if (address == nullptr) return nullptr;
        keep_loaded(address);
        caller_ = address;
        return address;
    }

private:
    Spelling spelling_;
    const void* caller_;
    std::string_view imported_;
    void* (*next_)(const char*);
};

// A program that has no CBLAS of its own gets that of the library with the Fortran routine.
CallSite search_cblas_site(const Export& called, Displacement displacement, const Lapack& lapack) {
    void* address = displacement.in_c(called.name);
    const Routine fortran = address == nullptr ? lapack.find(called.symbol, called.precision) : Routine{};
    const Loading loading;
    if (fortran)
        address =
            in_library(owner_of(fortran.address), [&](void* scope) { return foreign_symbol(scope, called.name); });
    const Routine displaced = examine_cblas(address, called.spelling);
    return {displaced ? displaced.wide : is_ilp64(called.spelling), displaced, &lapack};
}

CallSite search_call_site(const Export& called, const void* caller, void* (*next)(const char*),
                          const std::string& setting) {
    const Symbol::Kind kind = called.symbol.kind;
    const std::string name = called.symbol.name(called.precision);
    void* const named = lapack_from({setting}).named();  // loaded before we look around

    Displacement displacement(called, caller, next);
    if (called.has_layout && kind == Symbol::Kind::blas)
        return search_cblas_site(called, displacement, lapack_from({setting}));
    void* const lapacke = called.has_layout ? displacement.in_c(called.name) : nullptr;
    const Routine own = kind != Symbol::Kind::extension ? displacement.fortran(name) : Routine{};

    // Only a library of the caller's can tell how wide the integers of the plain names are.
    const Routine witness = own ? own : displacement.fortran("ilaver");
    const bool wide = witness ? witness.wide : is_ilp64(called.spelling);
    const Lapack& lapack = lapack_from({setting, witness ? owner_of(witness.address) : nullptr, called.spelling});

    Routine displaced = own;
    if (called.has_layout) {
        const Loading loading;
        displaced = {named != nullptr ? foreign_symbol(named, called.name) : lapacke, wide};
    } else if (kind == Symbol::Kind::lapack ? !own || named != nullptr : kind == Symbol::Kind::blas && !own) {
        displaced = lapack.find(called.symbol, called.precision);
    }
    if (!displaced || displaced.wide != wide) return {wide, {}, &lapack};
    const Loading loading;
    return {wide, displaced, &lapack, answers_queries(called.has_layout ? own : displaced)};
}

struct LastFound {
    std::string setting;
    const Lapack* lapack = nullptr;
};

}  // namespace

const Lapack& find_lapack(const std::string& setting) {
    auto& last = per_thread<LastFound>();  // small calls from many threads must not queue for the lock
    if (last.lapack == nullptr || last.setting != setting) last = {setting, &lapack_from({setting})};
    return *last.lapack;
}

CallSite find_call_site(const CallOrigin& origin, void* (*next)(const char*), const std::string& setting) {
    return remembered(per_process<Tables>().sites, origin,
                      [&] { return search_call_site(*origin.called, origin.caller, next, setting); });
}

}  // namespace tandem::host
