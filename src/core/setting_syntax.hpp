// How each setting is written.
#pragma once

#include <span>
#include <string_view>

#include "core/settings.hpp"

namespace tandem {

struct SettingSyntax {
    const char* name;
    const char* default_value;
    const char* accepts;                        // completes "it accepts ..."
    bool (*read)(std::string_view, Settings&);  // changes nothing when it refuses the text
};

std::span<const SettingSyntax> setting_syntax();

}  // namespace tandem
