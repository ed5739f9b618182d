#pragma once

#include <fnmatch.h>
#include <gtest/gtest.h>

#include <iostream>
#include <sstream>
#include <string>

namespace tandem::support {

inline bool any_test_matches(const std::string& pattern) {
    const testing::UnitTest& all = *testing::UnitTest::GetInstance();
    for (int i = 0; i < all.total_test_suite_count(); ++i) {
        const testing::TestSuite& suite = *all.GetTestSuite(i);
        for (int j = 0; j < suite.total_test_count(); ++j) {
            const std::string name = std::string(suite.name()) + '.' + suite.GetTestInfo(j)->name();
            if (fnmatch(pattern.c_str(), name.c_str(), 0) == 0) return true;
        }
    }
    return false;
}

// GoogleTest passes a run of no tests, so a renamed suite would drop out of its entry unnoticed. Call this after
// InitGoogleTest. It names each pattern of the filter that matches nothing.
inline bool filter_is_sound() {
    const std::string filter = GTEST_FLAG_GET(filter);
    std::istringstream patterns(filter.substr(0, filter.find('-')));
    bool sound = true;
    for (std::string pattern; std::getline(patterns, pattern, ':');) {
        if (any_test_matches(pattern)) continue;
        std::cerr << "No test matches " << pattern << '\n';
        sound = false;
    }
    return sound;
}

}  // namespace tandem::support
