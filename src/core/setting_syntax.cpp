#include "core/setting_syntax.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <initializer_list>
#include <utility>

#include "core/generated/symbols.hpp"

namespace tandem {
namespace {

constexpr Index largest_size = std::numeric_limits<std::int32_t>::max();
constexpr Index most_threads = 256;

// A count of bytes below this, without a unit, was probably meant to have one.
constexpr double least_likely_bytes = 1 << 20;

// Without the blanks around it, and the quotes that a file of variables may have left on it.
std::string_view bare(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    const bool quoted =
        text.size() >= 2 && (text.front() == '"' || text.front() == '\'') && text.back() == text.front();
    return quoted ? text.substr(1, text.size() - 2) : text;
}

std::string folded(std::string_view text) {
    std::string result(bare(text));
    for (char& letter : result) {  // std::tolower follows the program's locale
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, folded(text)) != words.end();
}

bool means_default(std::string_view text) { return is_one_of(text, {"", "auto", "default", "unset"}); }
bool means_on(std::string_view text) { return is_one_of(text, {"1", "on", "yes", "y", "true", "enable", "enabled"}); }
bool means_off(std::string_view text) {
    return is_one_of(text, {"0", "off", "no", "n", "false", "disable", "disabled", "none"});
}

struct Quantity {
    double amount;
    std::string unit;
};

// A number from 0, as in 8, +8, 0.5 or 1e9, and whatever follows it.
std::optional<Quantity> quantity(std::string_view text) {
    const std::string word = folded(text);
    double amount = 0;
    const auto [end, error] = std::from_chars(word.data() + word.starts_with('+'), word.data() + word.size(), amount);
    if (error != std::errc() || !(amount >= 0)) return std::nullopt;
    return Quantity{amount, folded(end)};
}

template <typename Value>
bool read_choice(std::string_view text, Value& value,
                 std::initializer_list<std::pair<std::string_view, Value>> choices) {
    const std::string word = folded(text);
    const auto choice = std::ranges::find(choices, word, &std::pair<std::string_view, Value>::first);
    if (choice != choices.end()) value = choice->second;
    return choice != choices.end();
}

bool read_switch(std::string_view text, bool& value) {
    if (!means_on(text) && !means_off(text)) return false;
    value = means_on(text);
    return true;
}

// "On" asks for no more than the default: `always` would make a missing GPU an error.
bool read_offload(std::string_view text, Offload& value) {
    using enum Offload;
    if (bool on = false; read_switch(text, on)) return value = on ? automatic : never, true;
    return read_choice(text, value, {{"always", always}, {"never", never}});
}

bool read_emulation(std::string_view text, Emulation& value) {
    using enum Emulation;
    if (bool on = false; read_switch(text, on)) return value = on ? large_products : off, true;
    return read_choice(text, value, {{"always", always}, {"never", off}});
}

bool read_count(std::string_view text, Index least, Index most, std::optional<Index>& value) {
    const auto count = quantity(text);
    if (!count || !count->unit.empty() || count->amount != std::floor(count->amount)) return false;
    if (count->amount < static_cast<double>(least) || count->amount > static_cast<double>(most)) return false;
    value = static_cast<Index>(count->amount);
    return true;
}

bool read_share(std::string_view text, std::optional<double>& value) {
    const auto share = quantity(means_off(text) ? "0" : text);
    if (!share || !share->unit.empty() || share->amount > 1) return false;
    value = share->amount;
    return true;
}

// K, KB, Ki and KiB all mean 1024.
bool read_bytes(std::string_view text, std::size_t& value) {
    if (is_one_of(text, {"unlimited"})) return value = unlimited, true;
    const auto size = quantity(text);
    if (!size) return false;
    const std::string_view unit = size->unit;
    const std::size_t prefix = unit.empty() ? std::string_view::npos : std::string_view("kmgt").find(unit.front());
    const int power = prefix == std::string_view::npos ? 0 : static_cast<int>(prefix) + 1;
    const bool unit_known = power == 0 ? is_one_of(unit, {"", "b"}) : is_one_of(unit.substr(1), {"", "b", "i", "ib"});
    const double bytes = std::ldexp(size->amount, 10 * power);
    if (!unit_known || bytes >= 0x1p63) return false;
    value = static_cast<std::size_t>(bytes);
    return true;
}

std::string doubt_bytes(std::string_view text) {
    const auto size = quantity(text);
    if (!size || !size->unit.empty() || size->amount == 0 || size->amount >= least_likely_bytes) return "";
    const std::string number(bare(text));
    return "means " + number + " bytes. Add a unit: " + number + "G, " + number + "M, or " + number +
           "B if that is meant.";
}

// Whether ScaLAPACK's twin of a routine such as dsyevd can be gathered.
bool is_gathered(std::string_view name) {
    return is_one_of(name.substr(1),
                     {"syev", "syevd", "syevr", "syevx", "sygvx", "heev", "heevd", "heevr", "heevx", "hegvx", "gesvd"});
}

bool is_tuning_key(std::string_view key) {
    for (const Symbol* symbol : symbols::all) {
        if (symbol->kind == Symbol::Kind::helper) continue;
        for (const Precision precision : all_precisions) {
            const std::string name = symbol->name(precision);
            if (key == name + ".block" || key == name + ".leaf" || key == name + ".min_size") return true;
            if (key == 'p' + name + ".min_size" && is_gathered(name)) return true;
        }
    }
    return false;
}

bool read_tuning(std::string_view text, Settings& settings) {
    decltype(settings.tune) values;
    while (!text.empty()) {
        const std::string_view item = text.substr(0, text.find_first_of(",;"));
        text.remove_prefix(std::min(item.size() + 1, text.size()));
        if (bare(item).empty()) continue;
        const std::size_t equals = item.find('=');
        const std::string key = folded(item.substr(0, equals));
        if (equals == std::string_view::npos || !is_tuning_key(key)) return false;
        std::optional<Index> value;
        if (!read_count(item.substr(equals + 1), key.ends_with(".min_size") ? 0 : 1, largest_size, value)) return false;
        values[key] = *value;
    }
    settings.tune = std::move(values);
    return true;
}

bool read_path(std::string_view text, std::string& path) {
    path = text;
    return true;
}

// 0 stands for PBLAS's own.
bool read_pblas_block(std::string_view text, std::optional<Index>& value) {
    if (!is_one_of(text, {"own"})) return read_count(text, 1, largest_size, value);
    value = 0;
    return true;
}

using Text = std::string_view;

constexpr std::array syntax{
    SettingSyntax{"TANDEM_OFFLOAD", "auto", "auto, always or never, or on or off",
                  [](Text text, Settings& s) { return read_offload(text, s.offload); }},
    SettingSyntax{"TANDEM_MIN_SIZE", "", "a whole number from 0",
                  [](Text text, Settings& s) { return read_count(text, 0, largest_size, s.min_size); }},
    SettingSyntax{"TANDEM_CALLERS", "", "a whole number from 1",
                  [](Text text, Settings& s) { return read_count(text, 1, largest_size, s.callers); }},
    SettingSyntax{"TANDEM_GATHER", "1", "on or off, or 1 or 0",
                  [](Text text, Settings& s) { return read_switch(text, s.gather); }},
    SettingSyntax{"TANDEM_BACKEND", "cuda", "cuda or sim",
                  [](Text text, Settings& s) {
                      return read_choice(text, s.backend, {{"cuda", Backend::cuda}, {"sim", Backend::sim}});
                  }},
    SettingSyntax{"TANDEM_PANEL", "auto", "auto, cpu or gpu",
                  [](Text text, Settings& s) {
                      using enum Panel;
                      return read_choice(text, s.panel, {{"cpu", cpu}, {"gpu", gpu}});
                  }},
    SettingSyntax{"TANDEM_CPU_SHARE", "auto", "auto, or a number from 0 to 1",
                  [](Text text, Settings& s) { return read_share(text, s.cpu_share); }},
    SettingSyntax{"TANDEM_EIG_STAGES", "auto", "auto, 1 or 2",
                  [](Text text, Settings& s) {
                      using enum EigStages;
                      return read_choice(text, s.eig_stages, {{"1", one}, {"2", two}});
                  }},
    SettingSyntax{"TANDEM_FP64_EMULATION", "off", "off, on or always",
                  [](Text text, Settings& s) { return read_emulation(text, s.emulation); }},
    SettingSyntax{"TANDEM_BLOCK_SIZE", "", "a whole number from 1",
                  [](Text text, Settings& s) { return read_count(text, 1, largest_size, s.block_size); }},
    SettingSyntax{"TANDEM_SLAB_SIZE", "", "a whole number from 1",
                  [](Text text, Settings& s) { return read_count(text, 1, largest_size, s.slab_size); }},
    SettingSyntax{"TANDEM_PBLAS_BLOCK", "", "own, or a whole number from 1",
                  [](Text text, Settings& s) { return read_pblas_block(text, s.pblas_block); }},
    SettingSyntax{"TANDEM_TUNE", "", "a list like dgetrf.block=512,dsyevd.min_size=900, of block, leaf and min_size",
                  read_tuning},
    SettingSyntax{"TANDEM_GPU_MEMORY", "", "a number of bytes, with K, M or G if you like",
                  [](Text text, Settings& s) { return read_bytes(text, s.gpu_memory); }, doubt_bytes},
    SettingSyntax{"TANDEM_PINNED_MEMORY", "", "a number of bytes, with K, M or G if you like",
                  [](Text text, Settings& s) { return read_bytes(text, s.pinned_memory); }, doubt_bytes},
    SettingSyntax{"TANDEM_THREADS", "", "a whole number from 1 to 256",
                  [](Text text, Settings& s) { return read_count(text, 1, most_threads, s.threads); }},
    SettingSyntax{"TANDEM_HOST_LAPACK", "", "the name or path of a LAPACK library",
                  [](Text text, Settings& s) { return read_path(text, s.host_lapack); }},
    SettingSyntax{"TANDEM_PHASES", "0", "on or off, or 1 or 0",
                  [](Text text, Settings& s) { return read_switch(text, s.phases); }},
    SettingSyntax{"TANDEM_LOG", "0", "on or off, or 1 or 0",
                  [](Text text, Settings& s) { return read_switch(text, s.log); }},
    SettingSyntax{"TANDEM_LOG_FILE", "", "the path of a file",
                  [](Text text, Settings& s) { return read_path(means_off(text) ? "" : text, s.log_file); }},
};

}  // namespace

bool SettingSyntax::read(std::string_view text, Settings& settings) const {
    return means_default(text) || read_value(bare(text), settings);
}

std::string SettingSyntax::remark(std::string_view text) const {
    const std::string doubted = doubt != nullptr ? doubt(text) : "";
    return doubted.empty() ? "" : name + ("=" + std::string(bare(text))) + " " + doubted;
}

std::span<const SettingSyntax> setting_syntax() { return syntax; }

}  // namespace tandem
