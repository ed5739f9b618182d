#pragma once

#include <cstdio>
#include <istream>

namespace tandem::tool {

// Sums lines like "tandem: dgetrf m=8 n=8 path=host ms=0.002" by routine and path, and prints them, slowest first.
// Lines that begin with "tandem: note: " come before them.
void print_report(std::istream& log, std::FILE* out);

}  // namespace tandem::tool
