// The `tandem` program. It needs no library but Tandem, so that every build has it.
#include <tandem/tandem.h>

#include <cstdio>
#include <exception>
#include <sstream>
#include <string>
#include <string_view>

#include "core/ranks.hpp"
#include "host/resources.hpp"
#include "run.hpp"

namespace {

constexpr const char* usage = R"(Usage: tandem info
       tandem run [--no-blas | --blas] [--report[=json]] -- PROGRAM [ARGUMENT...]

info       Shows the GPU (or why there is none), the host LAPACK, the cores and the settings.
run        Runs PROGRAM with Tandem in front of its LAPACK and its level-3 BLAS, and ends as PROGRAM ends.
--no-blas  Leaves BLAS alone.
--blas     Serves BLAS, as by default, and ScaLAPACK too: its eigensolvers, its SVD, its row swaps and PBLAS's block.
--report   Then says on stderr where the time went, and why calls stayed on the host. With =json, in one line of JSON.
--version  Shows Tandem's version.
)";

// As env(1) has it: a status that programs rarely use for themselves.
constexpr int own_failure = 125;
constexpr int bad_usage = 2;

std::string query(const std::string& key) {
    const char* text = tandem_query(key.c_str());
    return text != nullptr && *text != 0 ? text : "unset";
}

int info() {
    std::printf("Tandem %s\n", query("version").c_str());
    std::printf("GPU:         %s\n", query("device").c_str());
    std::printf("Host LAPACK: %s\n", query("host_lapack").c_str());
    const tandem::host::Cores& cores = tandem::host::cores();
    std::printf("Cores:       %d in the job, %d for this process, %d for its BLAS\n", static_cast<int>(cores.of_job),
                static_cast<int>(cores.of_process), static_cast<int>(cores.of_blas));
    if (const tandem::LocalRank local; local.count() > 1) {
        std::printf("Local rank:  %d of %d, with %d core(s)\n", static_cast<int>(local.rank()),
                    static_cast<int>(local.count()), static_cast<int>(cores.of_process));
    }
    std::printf("Settings:\n");
    std::istringstream names(query("settings"));
    for (std::string name; names >> name;) std::printf("  %-22s %s\n", name.c_str(), query(name).c_str());
    return 0;
}

int help() {
    std::fputs(usage, stdout);
    return 0;
}

int refuse(const std::string& complaint) {
    std::fprintf(stderr, "tandem: %s\n%s", complaint.c_str(), usage);
    return bad_usage;
}

bool is_help(std::string_view word) { return word == "--help" || word == "-h"; }

// `words` ends with a null, as argv does.
int run(char** words) {
    using tandem::tool::Reach;
    using tandem::tool::ReportForm;
    tandem::tool::RunOptions options;
    while (*words != nullptr && **words == '-') {
        const std::string option = *words++;
        if (option == "--") break;
        if (is_help(option)) return help();
        if (option == "--blas" || option == "--no-blas") {
            options.reach = option == "--blas" ? Reach::scalapack : Reach::lapack;
        } else if (option == "--report" || option == "--report=text" || option == "--report=json") {
            options.report = option == "--report=json" ? ReportForm::json : ReportForm::text;
        } else {
            return refuse("run has no option '" + option + "'");
        }
    }
    if (*words == nullptr) return refuse("run needs a program");
    return tandem::tool::run(words, options);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 2) return refuse("a command is needed");
    const std::string command = argv[1];
    if (command == "run") return run(argv + 2);
    if (command == "help" || is_help(command) || (command == "info" && argc > 2 && is_help(argv[2]))) return help();
    if (command != "info" && command != "--version") return refuse("there is no command '" + command + "'");
    if (argc > 2) return refuse(command + " takes no arguments");
    if (command == "info") return info();
    std::printf("tandem %s\n", query("version").c_str());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "tandem: %s\n", error.what());
    return own_failure;
}
