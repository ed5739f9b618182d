// How each setting is written.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/settings.hpp"

namespace tandem {

struct SettingSyntax {
    const char* name;
    const char* default_value;
    const char* accepts;  // completes "it accepts ..."
    bool (*read_value)(std::string_view, Settings&);
    std::string (*doubt)(std::string_view) =
        nullptr;  // about a value that was read, but is probably not what was meant

    // Changes nothing when it refuses the text, or when that asks for the default.
    bool read(std::string_view text, Settings& settings) const;

    // Empty unless the user should be told how the text was understood.
    std::string remark(std::string_view text) const;
};

std::span<const SettingSyntax> setting_syntax();

}  // namespace tandem
