#pragma once

namespace tandem {

// One stretch of a named kind of work, in seconds from the start of its call.
struct PhaseTime {
    const char* name;  // a literal
    double begin;
    double end;
};

}  // namespace tandem
