#include "core/playtest/inquiry.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <chrono>

namespace waywright {
namespace {

using Tone = InquiryAnswer::Entry::Tone;

std::vector<std::string> faultsOnlyIn(const InquiryAnswer& answer, const InquiryAnswer& other)
{
    std::vector<std::string> titles;
    for (const InquiryAnswer::Entry& entry : answer.entries) {
        if (entry.tone == Tone::Bad &&
            std::ranges::count(other.entries, entry.title, &InquiryAnswer::Entry::title) == 0)
            titles.push_back(entry.title);
    }
    return titles;
}

std::string changeOfFaults(const InquiryAnswer& before, const InquiryAnswer& now)
{
    std::vector<std::string> parts;
    if (const auto gone = faultsOnlyIn(before, now); !gone.empty())
        parts.push_back("No longer found: " + joined(gone, "; ") + ".");
    if (const auto come = faultsOnlyIn(now, before); !come.empty())
        parts.push_back("New: " + joined(come, "; ") + ".");
    return parts.empty() ? "The faults are the same as before." : joined(parts, " ");
}

std::string changeOfWays(std::size_t before, std::size_t kept, std::size_t now)
{
    if (before == 0)
        return now == 0 ? "None was found before either." : "Before, none was found.";
    if (kept == before)
        return "What was found before still works.";
    if (kept > 0)
        return fmt::format("Of the {} ways found before, {} still {}.", before, kept,
                           kept == 1 ? "works" : "work");
    return now == 0 ? "What was found before no longer works."
                    : "What was found before no longer works, but there is another way.";
}

class Inquirer {
public:
    Inquirer(const Project& project, const Inquiry& inquiry, const InquiryAnswer* before,
             NavigatorCache& navigators, Progress* progress,
             const std::function<void(const InquiryAnswer&)>& onNews)
        : m_project(project), m_inquiry(inquiry), m_before(before), m_navigators(navigators),
          m_progress(progress), m_onNews(onNews), m_options(inquiry.options)
    {
        m_options.effort.onTracks = [this](const Tracks& tracks) { tell(tracks); };
    }

    Result<InquiryAnswer> run() &&
    {
        using enum Inquiry::Kind;
        return (m_inquiry.kind == Survey     ? survey()
                : m_inquiry.kind == Playtest ? findWays()
                                             : sweep())
            .map([this] {
                if (m_progress != nullptr && m_progress->cancelled())
                    m_answer.change = "It was cancelled before the end.";
                return std::move(m_answer);
            });
    }

private:
    void tell(const Tracks& latest)
    {
        const auto now = std::chrono::steady_clock::now();
        if (!m_onNews || now < m_toldAt + std::chrono::milliseconds(150))
            return;
        m_toldAt = now;
        InquiryAnswer news = m_answer;
        news.tracks.add(latest);
        m_onNews(news);
    }

    Result<void> survey()
    {
        for (const InquiryAnswer::Entry& entry :
             m_before != nullptr ? std::span(m_before->entries) : std::span<const InquiryAnswer::Entry>())
            m_options.effort.hints.push_back(entry.find.added);
        return surveyLevel(m_project, m_inquiry.scenario.level.text, m_options, m_navigators, m_progress)
            .map([this](const Survey& found) {
                m_answer = {.summary = describe(found), .untaken = found.untaken, .tracks = found.tracks};
                for (const Survey::Finding& finding : found.findings)
                    m_answer.entries.push_back(
                        {finding.title, finding.find, finding.isFault() ? Tone::Bad : Tone::Example});
                if (m_before != nullptr)
                    m_answer.change = changeOfFaults(*m_before, m_answer);
            });
    }

    Result<void> findWays()
    {
        const std::size_t earlier = m_before != nullptr ? m_before->entries.size() : 0;
        std::size_t kept = 0;
        for (std::size_t way = 0; std::cmp_less(way, m_inquiry.ways); ++way, ++m_options.effort.seed) {
            m_options.effort.hints =
                way < earlier ? std::vector(1, m_before->entries[way].find.added) : std::vector<Inputs>();
            const auto result = playtest(m_project, m_inquiry.scenario, m_options, m_navigators, m_progress);
            if (!result)
                return failure(result.error());
            m_answer.tracks.add(result->tracks);
            if (way == 0)
                m_answer.summary = describe(*result, m_options.aim);
            if (!result->find)
                break;
            kept += result->isHinted ||
                            (way < earlier && result->find->added == m_before->entries[way].find.added)
                        ? 1
                        : 0;
            m_answer.entries.push_back(
                {fmt::format("Way {}, with {}", way + 1, counted(result->find->added.size(), "input")),
                 *result->find, m_options.aim == Aim::Pass ? Tone::Good : Tone::Bad});
            if (result->find->added.empty())
                break;
        }
        if (m_answer.entries.size() > 1)
            m_answer.summary = fmt::format("Found {} ways to {}.", m_answer.entries.size(),
                                           aimNames.at(static_cast<std::size_t>(m_options.aim)));
        if (m_before != nullptr)
            m_answer.change = changeOfWays(earlier, kept, m_answer.entries.size());
        return {};
    }

    Result<void> sweep()
    {
        SweepOptions options = m_inquiry.sweep;
        if (options.playtest)
            options.playtest = m_options;
        return sweepScenario(m_project, m_inquiry.scenario, options, m_navigators, m_progress)
            .map([&](const SweepResult& result) {
                m_answer = {.summary = describe(result, options), .sweep = result};
                if (m_before != nullptr)
                    m_answer.change = m_before->summary == m_answer.summary ? "That is as before."
                                                                            : "Before: " + m_before->summary;
            });
    }

    const Project& m_project;
    const Inquiry& m_inquiry;
    const InquiryAnswer* m_before;
    NavigatorCache& m_navigators;
    Progress* m_progress;
    const std::function<void(const InquiryAnswer&)>& m_onNews;
    PlaytestOptions m_options;
    InquiryAnswer m_answer;
    std::chrono::steady_clock::time_point m_toldAt;
};

} // namespace

Result<InquiryAnswer> answerInquiry(const Project& project, const Inquiry& inquiry,
                                    const InquiryAnswer* before, NavigatorCache& navigators,
                                    Progress* progress,
                                    const std::function<void(const InquiryAnswer&)>& onNews)
{
    return Inquirer(project, inquiry, before, navigators, progress, onNews).run();
}

} // namespace waywright
