#pragma once

namespace tandem::tool {

// How far Tandem reaches. Each has all of the one before.
enum class Reach { lapack, blas, scalapack };

enum class ReportForm { none, text, json };

struct RunOptions {
    Reach reach = Reach::blas;
    ReportForm report = ReportForm::none;
};

// Runs the null-terminated command with the drop-in preloaded. Returns its exit status, or dies of its signal.
int run(char** command, RunOptions options);

}  // namespace tandem::tool
