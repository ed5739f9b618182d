#include "programs/options.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <iostream>
#include <limits>

#include "programs/routine.hpp"

namespace tandem::programs {
namespace {

constexpr Index largest_size = std::numeric_limits<Pivot>::max();
constexpr std::size_t most_sizes = 100'000;
constexpr int most_iterations = 1'000'000;
constexpr int solver_iterations = 3;
constexpr int kernel_iterations = 9;
constexpr Index default_tuning_size = 8192;
constexpr const char* default_sweep = "256:2048:x2";
constexpr const char* default_transfer = "16384";  // 2 GiB of doubles

[[noreturn]] void bad_size(const std::string& text, const std::string& cause) {
    throw std::invalid_argument("bad size '" + text + "': " + cause);
}

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> parts(1);
    for (const char c : text) {
        if (c == separator) {
            parts.emplace_back();
        } else {
            parts.back().push_back(c);
        }
    }
    return parts;
}

Index parse_number(const std::string& text, std::string_view word, Index least) {
    Index value = 0;
    const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error != std::errc() || stop != word.data() + word.size() || value < least || value > largest_size) {
        bad_size(text, "'" + std::string(word) + "' is not a whole number from " + std::to_string(least) + " to " +
                           std::to_string(largest_size));
    }
    return value;
}

// One number, or start:end:step, where a step of xK multiplies.
std::vector<Index> parse_range(const std::string& text) {
    const std::vector<std::string> parts = split(text, ':');
    if (parts.size() != 1 && parts.size() != 3) bad_size(text, "expected a number or start:end:step");
    const Index start = parse_number(text, parts[0], 0);
    if (parts.size() == 1) return {start};

    const Index end = parse_number(text, parts[1], 0);
    const bool multiplies = parts[2].starts_with('x');
    const Index factor = multiplies ? parse_number(text, parts[2].substr(1), 2) : 1;
    const Index step = multiplies ? 0 : parse_number(text, parts[2], -largest_size);
    if (start == end) return {start};
    const Index first_move = start * factor + step - start;
    if (first_move == 0 || (first_move > 0) != (end > start)) bad_size(text, "the step does not lead to the end");

    std::vector<Index> values;
    for (Index value = start; end > start ? value <= end : value >= end; value = value * factor + step) {
        if (values.size() == most_sizes) bad_size(text, "that is more than " + std::to_string(most_sizes) + " sizes");
        values.push_back(value);
    }
    return values;
}

// Ranges step together until one ends, and a single number stays as it is.
void append_sizes(const std::string& text, std::vector<Size>& sizes, bool with_depth = false) {
    const std::vector<std::string> parts = split(text, ',');
    if (parts.size() > (with_depth ? 3 : 2))
        bad_size(text, with_depth ? "expected m, m,n or m,n,k" : "expected m or m,n");
    std::vector<std::vector<Index>> ranges;
    std::size_t count = 1;
    for (const std::string& part : parts) {
        const std::size_t length = ranges.emplace_back(parse_range(part)).size();
        if (length > 1 && (count == 1 || length < count)) count = length;
    }
    for (std::size_t i = 0; i < count; ++i) {
        const auto value = [&](std::size_t part) { return ranges[part][i % ranges[part].size()]; };
        sizes.push_back({value(0), value(parts.size() > 1 ? 1 : 0)});
        if (parts.size() == 3) sizes.back().k = value(2);
    }
}

struct SizeFlags {
    std::vector<std::string> both;
    std::vector<std::string> rows;
    std::vector<std::string> columns;

    std::vector<Size> sizes(bool with_depth) const {
        if (!rows.empty() && !columns.empty() && rows.size() != columns.size()) {
            throw std::invalid_argument("-M and -N must be given equally often");
        }
        std::vector<Size> result;
        for (const std::string& text : both) append_sizes(text, result, with_depth);
        for (std::size_t i = 0; i < std::max(rows.size(), columns.size()); ++i) {
            append_sizes(rows.empty() ? columns[i] : columns.empty() ? rows[i] : rows[i] + "," + columns[i], result);
        }
        return result;
    }
};

CLI::Validator between(Index least, Index most) { return CLI::Range(least, most).description(""); }

void add_matrix_flags(CLI::App& app, Options& options, SizeFlags& sizes) {
    CLI::Option* kind = app.add_option("--matrix", options.recipe.kind, "the kind of matrix (default rands)")
                            ->type_name("KIND")
                            ->check(CLI::IsMember(support::matrix_kinds()).description(""));
    CLI::Option* cond = app.add_option("--cond", options.recipe.cond, "the condition number, for kinds that have one");
    cond->check([](const std::string& text) {
        const double value = std::strtod(text.c_str(), nullptr);
        return value >= 1 && std::isfinite(value) ? "" : "must be a finite number of at least 1";
    });
    app.add_option("--seed", options.recipe.seed, "the seed of the random numbers");
    app.add_option("--file", options.files, "Matrix Market files to use instead")
        ->type_name("A.mtx")
        ->check([](const std::string& path) { return path.empty() ? "the name is empty" : ""; })
        ->excludes(kind)
        ->excludes(cond)
        ->excludes(app.add_option("-n,--range", sizes.both, "m[,n]: each a number, start:end:step or start:end:xFACTOR")
                       ->type_name("SIZE"))
        ->excludes(app.add_option("-M", sizes.rows, "m, as a number or a range")->type_name("SIZE"))
        ->excludes(app.add_option("-N", sizes.columns, "n; without -M, the same as -n")->type_name("SIZE"));
    app.add_option("--padding", options.storage.padding, "added to each leading dimension")
        ->check(between(0, largest_size));
}

void add_routine_flags(CLI::App& app, const Routine& routine, Options& options) {
    const auto letter = [&](const char* flag, char& target, const char* help) {
        return app.add_flag_callback(
            flag, [&target, flag] { target = flag[1]; }, help);
    };
    if (routine.flags & nrhs_flag) {
        app.add_option("--nrhs", options.nrhs, "right-hand sides (default 1)")->check(between(1, largest_size));
    }
    if (routine.flags & nb_flag) {
        const char* help = routine.category == Category::solver ? "the block size" : "the rows to swap (default all)";
        app.add_option("--nb", options.block, help)->check(between(1, largest_size));
    }
    if (routine.flags & uplo_flags) {
        CLI::Option* lower = letter("-L", options.uplo, "use the lower triangle (default)");
        letter("-U", options.uplo, "use the upper triangle")->excludes(lower);
    }
    if (routine.flags & jobz_flag) {
        app.add_option("-J", options.jobz, "-JN: values only (default); -JV: vectors too")
            ->type_name("N|V")
            ->transform(CLI::IsMember({"N", "V"}, CLI::ignore_case).description(""));
    }
    if (routine.flags & trans_flags) {
        CLI::Option* transpose = letter("-T", options.trans, "use the transpose");
        letter("-C", options.trans, "use the conjugate transpose")->excludes(transpose);
    }
    if (routine.flags & side_flag) letter("-R", options.side, "multiply from the right");
    if (routine.flags & itype_flag) {
        app.add_option("--itype", options.itype, "1: A z = w B z (default); 2: A B z = w z; 3: B A z = w z")
            ->check(between(1, 3));
    }
    if (routine.flags & fraction_flag) {
        app.add_option("--fraction", options.fraction, "the share of the eigenvalues, from the lowest (default 1)")
            ->check([](const std::string& text) {
                const double value = std::strtod(text.c_str(), nullptr);
                return value > 0 && value <= 1 ? "" : "must be above 0 and at most 1";
            });
    }
    if (routine.flags & in_place_flag) {
        app.add_flag("--in-place", options.in_place, "overwrite a square matrix; neither peer can")
            ->excludes("--lapack")
            ->excludes("--cusolver");
    }
}

void add_peer_flags(CLI::App& app, Category category, Options& options) {
    const bool solver = category == Category::solver;
    app.add_flag("-l,--lapack", options.lapack, "also run the host's LAPACK or BLAS, and compare the outputs");
    app.add_flag("--cusolver,--cublas", options.vendor, "also run cuSOLVER or cuBLAS");
    CLI::Option* device =
        app.add_flag("--device", options.on_device,
                     solver ? "the matrix starts and ends on the GPU" : "a kernel's matrix always is on the GPU");
    if (!solver) return;
    app.add_flag("--staged", options.staged, "also run cuSOLVER with Tandem's copies instead of cudaMemcpy")
        ->excludes(device);
    app.add_flag("--uncapped", options.uncapped, "also run Tandem without TANDEM_GPU_MEMORY")->excludes(device);
    app.add_flag("--phases", options.phases, "print the time by phase, from one more run");
    app.add_flag_callback(
           "--pinned", [&] { options.storage.memory = support::Memory::pinned; }, "the matrix is in pinned host memory")
        ->excludes(device);
    app.add_flag_callback(
           "--row-major", [&] { options.storage.layout = Layout::row_major; }, "the matrix is row-major")
        ->excludes(device);
}

void add_iterations_flag(CLI::App& app, Options& options) {
    app.add_option("--niter", options.iterations,
                   "timed runs, of which the median is shown (default " + std::to_string(options.iterations) + ")")
        ->check(between(1, most_iterations));
}

// False once it has printed the help.
bool parse(CLI::App& app, std::vector<std::string> arguments) {
    try {
        std::reverse(arguments.begin(), arguments.end());  // CLI11 takes them from the back
        app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        std::cout << app.help();
        return false;
    } catch (const CLI::ParseError& error) {
        throw std::invalid_argument(std::string(error.what()) + " (see --help)");
    }
    return true;
}

}  // namespace

std::optional<Options> parse_options(const Routine& routine, const std::string& program,
                                     std::vector<std::string> arguments) {
    Options options;
    options.iterations = routine.category == Category::kernel ? kernel_iterations : solver_iterations;
    SizeFlags sizes;

    CLI::App app(std::string(routine.summary), program);
    add_matrix_flags(app, options, sizes);
    if (routine.category != Category::transfer) add_peer_flags(app, routine.category, options);
    add_routine_flags(app, routine, options);
    add_iterations_flag(app, options);
    app.add_flag("-c,--check")->description("check the results, as is always done");
    app.add_flag("--csv", options.csv, "write the table as CSV, and the notes to stderr");
    app.footer("Kinds: " + CLI::detail::join(support::matrix_kinds(), " ") +
               "\nExit status: 0 all ok, 1 a result failed, 2 bad flags or input, 3 no device.");

    if (!parse(app, std::move(arguments))) return std::nullopt;

    options.sizes = sizes.sizes((routine.flags & depth_flag) != 0);
    if (options.sizes.empty() && options.files.empty()) {
        append_sizes(routine.category == Category::transfer ? default_transfer : default_sweep, options.sizes);
    }
    return options;
}

std::optional<Options> parse_tuning_options(const std::string& program, std::vector<std::string> arguments) {
    Options options;
    options.iterations = solver_iterations;
    options.jobz = 'V';
    Index n = default_tuning_size;

    CLI::App app(
        "Sweeps block size, panel placement, the CPU's share and the crossovers, and prints the settings to export.",
        program);
    app.add_option("-n", n, "the order of the matrices to tune for (default " + std::to_string(n) + ")")
        ->check(between(1, largest_size));
    app.add_option("--precision", options.precision, "s, d, c or z (default d)")
        ->type_name("LETTER")
        ->check(CLI::IsMember({"s", "d", "c", "z"}).description(""));
    app.add_flag("--device", options.on_device, "for matrices on the GPU, which have no crossover");
    add_iterations_flag(app, options);
    if (!parse(app, std::move(arguments))) return std::nullopt;
    options.sizes = {{n, n}};
    return options;
}

}  // namespace tandem::programs
