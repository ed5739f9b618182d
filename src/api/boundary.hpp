// The C boundary: exceptions become codes here.
#pragma once

#include <tandem/tandem.h>

#include <string>
#include <type_traits>

#include "core/error.hpp"
#include "drivers/seam.hpp"

namespace tandem::api {

// What tandem_last_* and tandem_query tell a thread.
struct Reports {
    const char* path = "";
    Statistics statistics;
    std::string error;
    std::string answer;
};

// Call it in a catch block. The cause is kept for tandem_last_error.
int code_of_current_exception() noexcept;

template <typename Body>
int guarded(Body body) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return 0;
        } else {
            return body();
        }
    } catch (...) {
        return code_of_current_exception();
    }
}

}  // namespace tandem::api

// Applies X(letter, type, name of the symmetric or Hermitian family, of the orthogonal or unitary one) to each
// precision.
// clang-format off
#define TANDEM_FOR_EACH_PRECISION(X) \
    X(s, float, sy, or) X(d, double, sy, or) X(c, std::complex<float>, he, un) X(z, std::complex<double>, he, un)
// clang-format on

// Takes the parentheses off a list that came as one macro argument.
#define TANDEM_UNWRAP(...) __VA_ARGS__
