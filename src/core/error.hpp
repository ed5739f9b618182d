#pragma once

#include <tandem/c/types.h>

#include <stdexcept>
#include <string>

namespace tandem {

// A failure on its way to the C boundary, where code() becomes the return value and what() tandem_last_error().
class Error : public std::runtime_error {
public:
    Error(int code, const std::string& cause) : std::runtime_error(cause), code_(code) {}

    int code() const noexcept { return code_; }
    bool is_bad_argument() const noexcept { return code_ > TANDEM_ERROR_NO_DEVICE; }

private:
    int code_;
};

// Arguments count from 1. `complaint` continues "argument 4 ...".
inline Error bad_argument(int position, const std::string& complaint) {
    return {-position, "argument " + std::to_string(position) + " " + complaint};
}

}  // namespace tandem
