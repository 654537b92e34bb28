#include "core/exchange/junit_report.h"

#include "core/base/text.h"
#include "core/storage/files/output_files.h"

#include <fmt/core.h>
#include <pugixml.hpp>
#include <utf8.h>

#include <sstream>

namespace waywright {
namespace {

constexpr std::string_view coverageOpening = "The scenarios ";

/// XML 1.0 has no way to write most control characters, U+FFFE, U+FFFF, or a file name that is not UTF-8.
std::string asXmlText(const std::string& text)
{
    std::u32string characters = utf8::utf8to32(utf8::replace_invalid(text));
    std::ranges::replace_if(
        characters,
        [](char32_t code) {
            return (code < ' ' && code != '\n' && code != '\t') || code == 0xfffe || code == 0xffff;
        },
        U'?');
    return utf8::utf32to8(characters);
}

bool isEarlierReport(const Path& file)
{
    pugi::xml_document document;
    return document.load_file(file.c_str()) &&
           std::string_view(document.first_element_by_path("testsuites/testsuite/system-out").child_value())
               .starts_with(coverageOpening);
}

void setAttribute(pugi::xml_node node, const char* name, const std::string& value)
{
    node.append_attribute(name) = asXmlText(value).c_str();
}

void addOutcome(pugi::xml_node testCase, const char* tag, const std::string& message,
                const std::string& details)
{
    const pugi::xml_node outcome = testCase.append_child(tag);
    setAttribute(outcome, "message", message);
    setAttribute(outcome, "type", tag);
    outcome.text() = asXmlText(details).c_str();
}

void addCase(pugi::xml_node suite, const ScenarioResult& result)
{
    const pugi::xml_node testCase = suite.append_child("testcase");
    setAttribute(testCase, "name", result.scenario->name);
    setAttribute(testCase, "classname", result.scenario->level.text);
    setAttribute(testCase, "file", result.scenario->origin.file);
    setAttribute(testCase, "time", formatRounded(result.seconds, 3));
    std::string details;
    for (const Error& fault : result.faults)
        details += fault.toString() + "\n";
    for (const ScenarioRun& run : result.runs) {
        for (const Failure& failure : run.failures)
            details +=
                Error{failure.where, fmt::format("seed {}, tick {}\n  expected: {}\n  actual: {}\n", run.seed,
                                                 failure.tick, failure.expected, failure.actual)}
                    .toString();
    }
    if (!result.faults.empty())
        addOutcome(testCase, "error", result.faults.front().message, details);
    else if (const ScenarioRun* run = result.firstFailedRun())
        addOutcome(testCase, "failure",
                   fmt::format("expected: {}; actual: {}", run->failures.front().expected,
                               run->failures.front().actual),
                   details);
}

} // namespace

std::string writeJunitReport(const TestReport& report, const std::string& suite)
{
    pugi::xml_document document;
    pugi::xml_node all = document.append_child("testsuites");
    pugi::xml_node scenarios = all.append_child("testsuite");
    std::size_t errors = 0;
    double seconds = 0;
    for (const ScenarioResult& result : report.results) {
        addCase(scenarios, result);
        errors += result.faults.empty() ? 0 : 1;
        seconds += result.seconds;
    }
    for (const pugi::xml_node node : {all, scenarios}) {
        setAttribute(node, "name", suite);
        setAttribute(node, "tests", std::to_string(report.results.size()));
        setAttribute(node, "failures", std::to_string(report.failed() - errors));
        setAttribute(node, "errors", std::to_string(errors));
        setAttribute(node, "time", formatRounded(seconds, 3));
    }
    std::string coverage = std::string(coverageOpening) + report.describeCoverage() + ".\n";
    for (const Unreached& part : report.unreached)
        coverage += fmt::format("Not reached in {}: {}\n", part.subject.owner, part.title);
    scenarios.append_child("system-out").text() = asXmlText(coverage).c_str();

    std::ostringstream text;
    document.save(text, "  ");
    return text.str();
}

Result<void> saveJunitReport(const TestReport& report, const std::string& suite, const Path& file)
{
    return writeOutput(file, writeJunitReport(report, suite), {"a test report", isEarlierReport});
}

} // namespace waywright
