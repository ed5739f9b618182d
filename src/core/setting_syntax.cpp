#include "core/setting_syntax.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <initializer_list>
#include <utility>

#include "core/generated/symbols.hpp"

namespace tandem {
namespace {

constexpr Index largest_size = std::numeric_limits<std::int32_t>::max();
constexpr Index most_threads = 256;

// Without the blanks around it, and in lower case.
std::string folded(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    std::string result(text.substr(0, text.find_last_not_of(blanks) + 1));
    for (char& letter : result) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return result;
}

template <typename Value>
bool read_choice(std::string_view text, Value& value,
                 std::initializer_list<std::pair<std::string_view, Value>> choices) {
    const std::string word = folded(text);
    const auto choice = std::ranges::find(choices, word, &std::pair<std::string_view, Value>::first);
    if (choice != choices.end()) value = choice->second;
    return choice != choices.end();
}

bool read_switch(std::string_view text, bool& value) { return read_choice(text, value, {{"0", false}, {"1", true}}); }

bool read_count(std::string_view text, Index least, Index most, std::optional<Index>& value) {
    const std::string digits = folded(text);
    Index count = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), count);
    if (error != std::errc() || *end != '\0' || count < least || count > most) return false;
    value = count;
    return true;
}

bool read_share(std::string_view text, std::optional<double>& value) {
    const std::string word = folded(text);
    if (word == "auto") return true;
    double share = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), share);
    if (error != std::errc() || *end != '\0' || !(share >= 0 && share <= 1)) return false;
    value = share;
    return true;
}

bool read_bytes(std::string_view text, std::size_t& value) {
    const std::string word = folded(text);
    double amount = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), amount, std::chars_format::fixed);
    const std::string unit = folded(end);
    const std::size_t power = unit.empty() ? std::string_view::npos : std::string_view("kmgt").find(unit.front());
    const std::string_view tail = std::string_view(unit).substr(power == std::string_view::npos ? 0 : 1);
    if (power != std::string_view::npos) amount *= static_cast<double>(std::size_t{1} << (10 * (power + 1)));
    const bool unit_known = tail.empty() || tail == "b" || (tail == "ib" && power != std::string_view::npos);
    if (error != std::errc() || !unit_known || !(amount >= 0 && amount < 0x1p63)) return false;
    value = static_cast<std::size_t>(amount);
    return true;
}

bool is_tuning_key(std::string_view key) {
    for (const Symbol* symbol : symbols::all) {
        if (symbol->kind == Symbol::Kind::helper) continue;
        for (const Precision precision : all_precisions) {
            const std::string name = symbol->name(precision);
            if (key == name + ".block" || key == name + ".leaf" || key == name + ".min_size") return true;
        }
    }
    return false;
}

bool read_tuning(std::string_view text, Settings& settings) {
    decltype(settings.tune) values;
    while (!text.empty()) {
        const std::string_view item = text.substr(0, text.find(','));
        text.remove_prefix(std::min(item.size() + 1, text.size()));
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

using Text = std::string_view;

constexpr std::array syntax{
    SettingSyntax{"TANDEM_OFFLOAD", "auto", "auto, always or never",
                  [](Text text, Settings& s) {
                      using enum Offload;
                      return read_choice(text, s.offload, {{"auto", automatic}, {"always", always}, {"never", never}});
                  }},
    SettingSyntax{"TANDEM_MIN_SIZE", "", "a whole number from 0",
                  [](Text text, Settings& s) { return read_count(text, 0, largest_size, s.min_size); }},
    SettingSyntax{"TANDEM_BACKEND", "cuda", "cuda or sim",
                  [](Text text, Settings& s) {
                      return read_choice(text, s.backend, {{"cuda", Backend::cuda}, {"sim", Backend::sim}});
                  }},
    SettingSyntax{"TANDEM_PANEL", "auto", "auto, cpu or gpu",
                  [](Text text, Settings& s) {
                      using enum Panel;
                      return read_choice(text, s.panel, {{"auto", automatic}, {"cpu", cpu}, {"gpu", gpu}});
                  }},
    SettingSyntax{"TANDEM_CPU_SHARE", "auto", "auto, or a number from 0 to 1",
                  [](Text text, Settings& s) { return read_share(text, s.cpu_share); }},
    SettingSyntax{"TANDEM_EIG_STAGES", "auto", "auto, 1 or 2",
                  [](Text text, Settings& s) {
                      using enum EigStages;
                      return read_choice(text, s.eig_stages, {{"auto", automatic}, {"1", one}, {"2", two}});
                  }},
    SettingSyntax{"TANDEM_BLOCK_SIZE", "", "a whole number from 1",
                  [](Text text, Settings& s) { return read_count(text, 1, largest_size, s.block_size); }},
    SettingSyntax{"TANDEM_SLAB_SIZE", "", "a whole number from 1",
                  [](Text text, Settings& s) { return read_count(text, 1, largest_size, s.slab_size); }},
    SettingSyntax{"TANDEM_PBLAS_BLOCK", "", "a whole number from 1",
                  [](Text text, Settings& s) { return read_count(text, 1, largest_size, s.pblas_block); }},
    SettingSyntax{"TANDEM_TUNE", "", "a list like dgetrf.block=512,dsyevd.min_size=900, of block, leaf and min_size",
                  read_tuning},
    SettingSyntax{"TANDEM_GPU_MEMORY", "", "a number of bytes, with K, M or G if you like",
                  [](Text text, Settings& s) { return read_bytes(text, s.gpu_memory); }},
    SettingSyntax{"TANDEM_PINNED_MEMORY", "", "a number of bytes, with K, M or G if you like",
                  [](Text text, Settings& s) { return read_bytes(text, s.pinned_memory); }},
    SettingSyntax{"TANDEM_THREADS", "", "a whole number from 1 to 256",
                  [](Text text, Settings& s) { return read_count(text, 1, most_threads, s.threads); }},
    SettingSyntax{"TANDEM_HOST_LAPACK", "", "the name or path of a LAPACK library",
                  [](Text text, Settings& s) { return read_path(text, s.host_lapack); }},
    SettingSyntax{"TANDEM_PHASES", "0", "0 or 1", [](Text text, Settings& s) { return read_switch(text, s.phases); }},
    SettingSyntax{"TANDEM_LOG", "0", "0 or 1", [](Text text, Settings& s) { return read_switch(text, s.log); }},
    SettingSyntax{"TANDEM_LOG_FILE", "", "the path of a file",
                  [](Text text, Settings& s) { return read_path(text, s.log_file); }},
};

}  // namespace

std::span<const SettingSyntax> setting_syntax() { return syntax; }

}  // namespace tandem
