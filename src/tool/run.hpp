#pragma once

namespace tandem::tool {

// Runs the null-terminated command with the drop-in preloaded. Returns its exit status, or dies of its signal.
int run(char** command, bool report);

}  // namespace tandem::tool
