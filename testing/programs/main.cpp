// One program behind every testing_* name. docs/reference/testing-drivers.md is its manual.
#include <filesystem>
#include <iostream>
#include <sstream>

#include "programs/device.hpp"
#include "programs/progress_bar.hpp"
#include "programs/routine.hpp"
#include "programs/tune.hpp"
#include "support/api.hpp"
#include "support/checks.hpp"
#include "support/matrix_market.hpp"

namespace tandem::programs {
namespace {

enum Status { all_ok = 0, some_failed = 1, bad_input = 2, no_device = 3 };

constexpr std::string_view prefix = "testing_";
constexpr std::string_view tuner = "testing_tune";

struct Driver {
    std::string name;  // as in "dgetrf"
    const Routine* routine;
    Run run;
};

std::vector<Driver> drivers() {
    std::vector<Driver> all;
    for (const Routine& routine : Registration::all()) {
        for (int p = 0; p < std::ssize(routine.by_precision); ++p) {
            if (routine.by_precision[p]) all.push_back({routine.driver_name(p), &routine, routine.by_precision[p]});
        }
    }
    return all;
}

Driver find_driver(const std::string& program) {
    std::string names = " " + std::string(tuner);
    for (const Driver& driver : drivers()) {
        if (program == std::string(prefix) + driver.name) return driver;
        names.append(" ").append(prefix).append(driver.name);
    }
    throw std::invalid_argument("run this program through one of its links:" + names);
}

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

// Replaces one key of TANDEM_TUNE, and keeps the user's others.
void set_block(const Driver& driver, Index block) {
    const std::string key = driver.name + ".block=";
    std::string tune;
    std::istringstream given(environment("TANDEM_TUNE"));
    for (std::string item; std::getline(given, item, ',');) {
        if (!item.empty() && !item.starts_with(key)) tune += item + ",";
    }
    support::require(tandem_set("TANDEM_TUNE", (tune + key + std::to_string(block)).c_str()), "tandem_set");
}

void configure(const Driver& driver, const Options& options) {
    if (options.vendor) require_gpu("--cusolver");
    if (options.staged) require_gpu("--staged");
    if (driver.routine->category != Category::solver) return require_device("this driver");
    if (options.on_device) require_device("--device");
    if (have_device() && environment("TANDEM_OFFLOAD").empty() && environment("TANDEM_MIN_SIZE").empty()) {
        support::require(tandem_set("TANDEM_OFFLOAD", "always"), "tandem_set");
    }
    if (options.block > 0) set_block(driver, options.block);
}

std::string describe_run(const Routine& routine, const Options& options) {
    std::string text = options.files.empty() ? "matrix " + options.recipe.kind : "matrix from a file";
    if (routine.category == Category::solver) {
        text += options.on_device                                   ? ", on the device"
                : options.storage.memory == support::Memory::pinned ? ", in pinned host memory"
                                                                    : ", in ordinary host memory";
        if (options.storage.layout == Layout::row_major) text += ", row-major";
    }
    if (routine.flags & uplo_flags) text.append(", uplo ").push_back(options.uplo);
    if (routine.flags & jobz_flag) text.append(", jobz ").push_back(options.jobz);
    if (routine.flags & trans_flags) text.append(", trans ").push_back(options.trans);
    if (routine.flags & side_flag) text.append(", side ").push_back(options.side);
    if (routine.flags & itype_flag) text += ", itype " + std::to_string(options.itype);
    if (options.in_place) text += ", in place";
    text += "; medians of " + std::to_string(options.iterations);
    if (routine.category == Category::transfer) return text;
    return text + "; test ratios pass below " + std::to_string(static_cast<int>(support::ratio_limit));
}

void print_notes(const Driver& driver, const Options& options, const Table& table) {
    table.note("Tandem " + query("version") + ", " + driver.name + ": " + describe_run(*driver.routine, options));
    table.note("device: " + query("device") + (have_device() ? "" : "; every call takes the host path"));
    table.note("host LAPACK: " + query("host_lapack"));
    if ((options.vendor || options.staged) && have_gpu()) table.note("peers: " + cuda().versions());
    if (driver.routine->category != Category::solver) return;
    std::string settings = "settings:";
    for (const char* name : {"TANDEM_OFFLOAD", "TANDEM_MIN_SIZE", "TANDEM_PANEL", "TANDEM_CPU_SHARE",
                             "TANDEM_BLOCK_SIZE", "TANDEM_TUNE", "TANDEM_GPU_MEMORY", "TANDEM_SLAB_SIZE"}) {
        const std::string value = query(name);
        if (!value.empty() && value != "unset") settings.append(" ").append(name).append("=").append(value);
    }
    table.note(settings);
}

// Runs `work`, and turns what it throws into a message and a status.
Status guarded(const std::string& program, const std::function<Status()>& work) {
    const auto report = [&](const std::exception& error, Status status) {
        std::cerr << program << ": " << error.what() << '\n';
        return status;
    };
    try {
        return work();
    } catch (const NoDevice& error) {
        return report(error, no_device);
    } catch (const support::FileError& error) {
        return report(error, bad_input);
    } catch (const std::invalid_argument& error) {
        return report(error, bad_input);
    } catch (const std::exception& error) {
        return report(error, some_failed);
    }
}

Status run_tuner(const std::vector<std::string>& arguments) {
    const std::optional<Options> options = parse_tuning_options(std::string(tuner), arguments);
    if (!options) return all_ok;
    require_device("tuning");
    Table table(Table::Form::text);
    table.note("device: " + query("device"));
    table.note("host LAPACK: " + query("host_lapack"));
    tune(*options, table);
    return table.any_failed() ? some_failed : all_ok;
}

Status run(const std::string& program, const std::vector<std::string>& arguments) {
    if (program == tuner) return run_tuner(arguments);
    const Driver driver = find_driver(program);
    const std::optional<Options> options = parse_options(*driver.routine, program, arguments);
    if (!options) return all_ok;
    configure(driver, *options);

    const CudaScope cuda_scope;
    Table table(options->csv ? Table::Form::csv : Table::Form::text);
    print_notes(driver, *options, table);
    Status status = all_ok;
    // One case's trouble does not stop the others.
    const auto run_case = [&](Size size, const std::string& file) {
        status = std::max(status, guarded(program, [&] {
                              const ProgressBar bar;
                              driver.run({*options, driver.routine->shape, size, file}, table);
                              return table.any_failed() ? some_failed : all_ok;
                          }));
    };
    for (const Size size : options->sizes) run_case(size, "");
    for (const std::string& file : options->files) run_case({}, file);
    return status;
}

}  // namespace
}  // namespace tandem::programs

int main(int argc, char** argv) {
    const std::string program = std::filesystem::path(argv[0]).filename();
    return tandem::programs::guarded(program, [&] { return tandem::programs::run(program, {argv + 1, argv + argc}); });
}
