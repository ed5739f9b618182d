// One routine of a host library, and Fortran's way to call it.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "core/symbol.hpp"

namespace tandem::host {

// Every integer goes out as 64 bits, and a library with 32-bit integers reads the low half.
static_assert(std::endian::native == std::endian::little);

inline Index load_integer(const void* address, bool wide) {
    return wide ? *static_cast<const Index*>(address) : *static_cast<const std::int32_t*>(address);
}

inline void store_integer(void* address, bool wide, Index value) {
    std::memcpy(address, &value, wide ? sizeof(Index) : sizeof(std::int32_t));
}

// A call's arguments, each by address.
class Addresses {
public:
    static constexpr std::size_t capacity = 32;

    Addresses() = default;
    Addresses(std::span<const void* const> list) : size_(list.size()) { std::ranges::copy(list, list_.begin()); }

    void push_back(const void* address) { list_.at(size_++) = address; }
    const void*& operator[](std::size_t position) { return list_[position]; }
    operator std::span<const void* const>() const { return std::span(list_).first(size_); }

private:
    std::array<const void*, capacity> list_;
    std::size_t size_ = 0;
};

struct Routine {
    void* address = nullptr;
    bool wide = false;  // whether its integers have 64 bits

    explicit operator bool() const { return address != nullptr; }
    bool can_count_to(Index value) const { return wide || value <= std::numeric_limits<std::int32_t>::max(); }

    // Pointers pass as they are. Numbers, option letters and the enums that hold them pass by address.
    template <typename... Arguments>
    void operator()(const Arguments&... arguments) const {
        constexpr std::size_t letters = (0 + ... + (std::same_as<Arguments, char> || std::is_enum_v<Arguments>));
        invoke(std::array<const void*, sizeof...(Arguments)>{address_of(arguments)...}, letters);
    }

    // The same for a routine whose last argument is info, which it returns.
    template <typename... Arguments>
    int for_info(const Arguments&... arguments) const {
        Index info = 0;
        (*this)(arguments..., &info);
        return static_cast<std::int32_t>(info);
    }

    // Each option letter's hidden length follows the arguments.
    void invoke(std::span<const void* const> arguments, std::size_t letters) const {
        static constexpr auto by_count = []<std::size_t... count>(std::index_sequence<count...>) {
            return std::array{+[](void* routine, const void* const* list) {
                call(routine, list, std::make_index_sequence<count>());
            }...};
        }
        (std::make_index_sequence<Addresses::capacity + 1>());

        Addresses list(arguments);
        for (std::size_t i = 0; i < letters; ++i) list.push_back(std::bit_cast<const void*>(std::size_t{1}));
        by_count[arguments.size() + letters](address, &list[0]);
    }

    template <typename Argument>
    const void* address_of(const Argument& argument) const {
        static_assert(!std::same_as<Argument, int>, "pass integers as Index");
        if constexpr (std::same_as<Argument, Index>) {
            if (!can_count_to(argument))
                throw Error(TANDEM_ERROR_TOO_LARGE, std::to_string(argument) + " overflows the host LAPACK's integers");
        }
        if constexpr (std::is_pointer_v<Argument>) {
            return argument;
        } else {
            return &argument;
        }
    }

private:
    template <std::size_t... position>
    static void call(void* routine, [[maybe_unused]] const void* const* list, std::index_sequence<position...>) {
        reinterpret_cast<void (*)(decltype((void)position, static_cast<const void*>(nullptr))...)>(routine)(
            list[position]...);
    }
};

// Room for an array of our 32-bit integers in a routine's own width, which can so be taken before a matrix changes.
class IntegerRoom {
public:
    IntegerRoom(const Routine& routine, Index count) : wide_(routine.wide ? count : 0) {}

    // An input of as many integers as there is room for.
    const void* holding(const std::int32_t* integers) {
        std::copy_n(integers, wide_.size(), wide_.begin());
        return wide_.empty() ? static_cast<const void*>(integers) : wide_.data();
    }

    // Where the routine writes an output, which deliver() then completes.
    void* for_output(std::int32_t* integers) { return wide_.empty() ? static_cast<void*>(integers) : wide_.data(); }

    void deliver(std::int32_t* integers, Index count) const {
        for (Index i = 0; i < std::min(count, std::ssize(wide_)); ++i)
            integers[i] = static_cast<std::int32_t>(wide_[i]);
    }

private:
    std::vector<Index> wide_;
};

}  // namespace tandem::host
