#pragma once

#include "core/playtest/inquiry.h"
#include "widgets/panels/form.h"

namespace waywright {

class Document;

/// Puts together a question for the playtester, about the level that is shown.
class PlaytestForm : public Form {
public:
    explicit PlaytestForm(Document& document, QWidget* parent = nullptr);

    /// Nothing if there is no level, or the question lacks a scenario or a variable.
    [[nodiscard]] std::optional<Inquiry> inquiry() const;

    void refresh();

protected:
    void showEvent(QShowEvent* event) override;

private:
    enum class Question : std::uint8_t { Faults, Pass, Fail, Sweep, SweepPass, SweepFail };

    /// The level's scenarios, and then a goal for each of its zones.
    [[nodiscard]] std::vector<std::pair<std::string, Scenario>> goals() const;
    [[nodiscard]] bool searches() const { return m_question != Question::Sweep; }
    void presentGoal();
    void presentSweep();
    void presentSearch();

    template <typename Value>
    auto setter(Value& value);

    Document& m_document;
    Question m_question = Question::Faults;
    std::string m_goal;
    double m_seconds = 120;
    bool m_startsFromScratch = true;
    MoveSet m_moves;
    std::uint64_t m_runs = SearchEffort::usualRuns;
    std::uint64_t m_surveyRuns = Survey::usualRuns;
    int m_ways = 3;
    std::array<SweptVariable, 2> m_variables;
    int m_steps = SweepOptions().steps;
    int m_seeds = 1;
};

} // namespace waywright
