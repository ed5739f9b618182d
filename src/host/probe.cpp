#include "host/probe.hpp"

#include <array>

#include "core/generated/symbols.hpp"
#include "host/loader.hpp"

namespace tandem::host {
namespace {

// Looks for routines under one spelling: in a scope, and if there is an owner, only in that library.
struct Library {
    void* scope;
    Spelling spelling;
    const char* owner = nullptr;

    Routine operator[](const std::string& name) const {
        void* address = foreign_symbol(scope, spelled(spelling, name));
        return {address != nullptr && (owner == nullptr || owner_of(address) == owner) && !is_stub(name) ? address
                                                                                                         : nullptr};
    }

    // libblastrampoline exports every name in both widths. Where no library stands behind one, it does nothing, and
    // where Tandem does, a declined call would come back.
    bool is_stub(const std::string& name) const {
        constexpr std::int32_t plain_calling_convention = 0;
        const auto target_of =
            reinterpret_cast<void* (*)(const char*, std::int32_t, std::int32_t)>(dlsym(scope, "lbt_get_forward"));
        const auto complaint = reinterpret_cast<const void* (*)()>(dlsym(scope, "lbt_get_default_func"));
        if (target_of == nullptr || complaint == nullptr) return false;
        if (owner_of(reinterpret_cast<void*>(target_of)) != owner_of(dlsym(scope, spelled(spelling, name).c_str())))
            return false;
        void* target = target_of((name + '_').c_str(), is_ilp64(spelling) ? 64 : 32, plain_calling_convention);
        return if_foreign(target) == nullptr || target == complaint();
    }
};

// A routine was given a 64-bit slot that held -1, and was to write a small number there.
std::optional<bool> wrote_whole(Index slot) { return slot == -1 ? std::nullopt : std::optional(slot >= 0); }

std::optional<bool> ask_ilaver(const Library& library) {
    std::array<Index, 3> version{-1, -1, -1};
    if (const Routine ilaver = library["ilaver"]) ilaver(&version[0], &version[1], &version[2]);
    return wrote_whole(version[0]);
}

// BLAS has no ilaver. This length is 1 to a library that reads 32 bits, and negative to one that reads 64.
std::optional<bool> ask_idamax(const Library& library) {
    const auto idamax =
        reinterpret_cast<std::int32_t (*)(const Index*, const double*, const Index*)>(library["idamax"].address);
    const Index length = 1 - (Index{1} << 32);
    const Index stride = 1;
    const double x = 1;
    return idamax != nullptr ? std::optional(idamax(&length, &x, &stride) == 0) : std::nullopt;
}

// Makes an empty call, which any LAPACK answers with an info of 0.
std::optional<bool> ask_for_nothing(const Routine& routine, const Symbol& symbol, Precision precision) {
    constexpr Index zero = 0;
    constexpr Index one = 1;
    constexpr Index ample = 1 << 16;  // dgelsd demands a workspace even for nothing, and does not use it
    std::complex<double> room;        // for any one element
    Index info = -1;
    Addresses list;
    const char* letter = symbol.letters.data();
    for (const Role role : symbol.form(precision).roles) {
        switch (role) {
            case Role::option: list.push_back(letter++); break;
            case Role::size:
            case Role::last_index:
            case Role::scalar: list.push_back(&zero); break;
            case Role::leading_dimension:
            case Role::integer: list.push_back(&one); break;
            case Role::info: list.push_back(&info); break;
            default: list.push_back(is_length(role) ? static_cast<const void*>(&ample) : &room);
        }
    }
    routine.invoke(list, symbol.letters.size());
    return wrote_whole(info);
}

// A program's own LAPACK may hold nothing but the routines that it needs. With no name, any of them is asked.
std::optional<bool> ask_routine(const Library& library, const std::string& name = "") {
    for (const Symbol* symbol : symbols::all) {
        for (const Precision precision : all_precisions) {
            if (symbol->kind != Symbol::Kind::lapack || !(name.empty() || name == symbol->name(precision))) continue;
            const Routine routine = library[symbol->name(precision)];
            if (const auto wide = routine ? ask_for_nothing(routine, *symbol, precision) : std::nullopt) return wide;
        }
    }
    return std::nullopt;
}

// The named routine is asked before its neighbours, which may call it through Tandem, and so start this search again.
// A library that has nothing to ask has the width of those that it depends on.
bool has_wide_integers(const Library& library, const std::string& name) {
    if (is_ilp64(library.spelling)) return true;
    std::optional<bool> wide = ask_ilaver(library);
    if (!wide) wide = ask_idamax(library);
    if (!wide) wide = ask_routine(library, name);
    if (!wide) wide = ask_routine(library);
    return wide ? *wide : plain_names_are_wide(library.scope).value_or(false);
}

}  // namespace

Routine examine(void* address, Spelling spelling, const std::string& name) {
    if (if_foreign(address) == nullptr) return {};
    keep_loaded(address);
    const char* owner = owner_of(address);
    return in_library(owner, [&](void* scope) {
        const Library library{scope, spelling, owner};
        return library.is_stub(name) ? Routine{} : Routine{address, has_wide_integers(library, name)};
    });
}

// The length is 2 to a library that reads 32 bits, and negative to one that reads 64.
Routine examine_cblas(void* address, Spelling spelling) {
    if (address == nullptr || is_ilp64(spelling)) return {address, true};
    const std::string name = spelled(spelling, "cblas_idamax", "");
    const auto idamax = reinterpret_cast<std::int32_t (*)(Index, const double*, Index)>(
        in_library(owner_of(address), [&](void* scope) { return dlsym(scope, name.c_str()); }));
    const std::array x{0.0, 1.0};
    return {address, idamax != nullptr && idamax(2 - (Index{1} << 32), x.data(), 1) == 0};
}

// A query's answer comes from ilaenv. A program's own few routines may take the query for a call.
bool answers_queries(const Routine& routine) {
    const char* owner = owner_of(routine.address);
    return routine && in_library(owner, [&](void* scope) {
               return std::ranges::any_of(all_spellings, [&](Spelling spelling) {
                   return bool(Library{scope, spelling, owner}["ilaenv"]);
               });
           });
}

std::optional<bool> plain_names_are_wide(void* scope) {
    const std::optional<bool> wide = ask_ilaver({scope, Spelling::plain});
    return wide ? wide : ask_idamax({scope, Spelling::plain});
}

}  // namespace tandem::host
