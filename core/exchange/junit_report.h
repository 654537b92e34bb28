#pragma once

#include "core/debugger/scenarios/test_report.h"
#include "core/storage/files/files.h"

namespace waywright {

/// One suite, with one test case a scenario.
std::string writeJunitReport(const TestReport& report, const std::string& suite);
/// It replaces only an earlier report.
Result<void> saveJunitReport(const TestReport& report, const std::string& suite, const Path& file);

} // namespace waywright
