#pragma once

#include <cstdio>

#include "report.hpp"

namespace tandem::tool {

void print_text(const Report& report, std::FILE* out);

// In one line of its own.
void print_json(const Report& report, std::FILE* out);

}  // namespace tandem::tool
