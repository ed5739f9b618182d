// Part of <tandem/tandem.hpp>: the exceptions.
#pragma once

#include <tandem/tandem.h>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace tandem {
inline namespace v1 {

// Any failure. code() is negative for a bad argument or one of the TANDEM_ERROR codes, else LAPACK's positive info.
class Error : public std::runtime_error {
public:
    Error(int code, const std::string& what) : std::runtime_error(what), code_(code) {}

    int code() const noexcept { return code_; }

private:
    int code_;
};

// The call was valid, and the matrix was singular, rank-deficient or not finite.
class NumericalError : public Error {
public:
    using Error::Error;
};

namespace detail {

inline std::string message(const char* function, const std::string& cause) {
    return std::string("tandem::") + function + ": " + cause;
}

[[noreturn]] inline void reject(const char* function, int position, const std::string& cause) {
    throw Error(-position, message(function, cause));
}

inline std::string with_number(const std::string& sentence, std::int64_t number) {
    std::string text;
    for (const char letter : sentence) text += letter == '#' ? std::to_string(number) : std::string(1, letter);
    return text;
}

// `meaning` says what a positive result of this function stands for. Each # in it becomes that result.
inline void check(const char* function, int result, const char* meaning = "failed") {
    if (result < 0) throw Error(result, message(function, tandem_last_error()));
    if (result > 0)
        throw NumericalError(result, message(function, with_number(meaning + std::string(" (info = #)"), result)));
}

}  // namespace detail
}  // namespace v1
}  // namespace tandem
