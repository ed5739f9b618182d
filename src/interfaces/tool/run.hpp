#pragma once

namespace tandem::tool {

struct RunOptions {
    bool blas = false;
    bool report = false;
};

// The cores that fall to this process among the ranks on its node.
int own_cores();

// Runs the null-terminated command with the drop-in preloaded. Returns its exit status, or dies of its signal.
int run(char** command, RunOptions options);

}  // namespace tandem::tool
