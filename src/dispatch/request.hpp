#pragma once

#include <optional>

#include "routines/description.hpp"

namespace tandem {
struct Call;
struct DeviceLibrary;
}  // namespace tandem

namespace tandem::dispatch {

// A routine's description without its type, so that routing, the fallback and the log are compiled once.
class Request {
public:
    // `slabs` is null in core.
    virtual routines::Cost cost(const Machine& machine, const SlabPlan* slabs = nullptr) const = 0;
    virtual std::optional<routines::Cost> deciding_cost(const Machine& machine) const = 0;
    virtual std::optional<routines::Streaming> streaming() const = 0;
    virtual bool needs_host() const = 0;
    virtual bool ends_early() const = 0;
    virtual int on_host(const host::Lapack& lapack) const = 0;
    virtual void imitate_device() const = 0;
    virtual std::optional<std::uint64_t> fingerprint() const = 0;

    // Hands the description to the library's entry for it.
    virtual int on_device(const DeviceLibrary& library, Call& call, const Machine& machine,
                          const SlabPlan* slabs) const;

    std::string name() const { return symbol.name(precision); }

    const Symbol& symbol;
    Precision precision;
    const void* description;  // for the device's table
    const Arguments& arguments;
    routines::Sizes sizes;
    bool can_imitate_device;

protected:
    template <typename R>
    Request(const R& routine, Precision of, const Arguments& checked)
        : symbol(R::symbol),
          precision(of),
          description(&routine),
          arguments(checked),
          sizes(routine.sizes()),
          can_imitate_device(requires { routine.imitate_device(); }) {}
    ~Request() = default;
};

template <routines::Description R>
class RequestFor : public Request {
public:
    RequestFor(const R& routine, Precision of, const Arguments& checked)
        : Request(routine, of, checked), routine_(routine) {}

    routines::Cost cost(const Machine& machine, [[maybe_unused]] const SlabPlan* slabs) const override {
        if constexpr (routines::WorksOutOfCore<R>) {
            if (slabs != nullptr) return routine_.cost(routine_.plan(machine, *slabs));
        }
        return routine_.cost(routine_.plan(machine));
    }

    std::optional<routines::Cost> deciding_cost([[maybe_unused]] const Machine& machine) const override {
        if constexpr (requires { &R::deciding_cost; }) return routine_.deciding_cost(routine_.plan(machine));
        return std::nullopt;
    }

    std::optional<routines::Streaming> streaming() const override {
        if constexpr (routines::WorksOutOfCore<R>) {
            if (sizes.least > 0) return routine_.streaming();
        }
        return std::nullopt;
    }

    bool needs_host() const override {
        if constexpr (requires { routine_.needs_host(); }) return routine_.needs_host();
        return false;
    }

    bool ends_early() const override {
        if constexpr (requires { routine_.ends_early(); }) return routine_.ends_early();
        return false;
    }

    int on_host(const host::Lapack& lapack) const override {
        if (!sizes.empty) return routine_.on_host(lapack);
        if constexpr (requires { routine_.on_empty(); }) routine_.on_empty();
        return 0;
    }

    void imitate_device() const override {
        if constexpr (requires { routine_.imitate_device(); }) routine_.imitate_device();
    }

    std::optional<std::uint64_t> fingerprint() const override {
        if constexpr (requires { routine_.fingerprint(); }) return routine_.fingerprint();
        return std::nullopt;
    }

private:
    const R& routine_;
};

}  // namespace tandem::dispatch
