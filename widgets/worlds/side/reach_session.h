#pragma once

#include "widgets/document/document.h"
#include "widgets/worlds/side/reach.h"

namespace waywright {

class SearchSession;

/// The reach that the map shows, for the agent of the path debugger. It follows edits, off the UI thread.
class ReachSession : public QObject {
    Q_OBJECT

public:
    ReachSession(Document& document, const SearchSession& search, QObject* parent);

    [[nodiscard]] const std::optional<glm::dvec2>& start() const { return m_start; }
    void setStart(const std::optional<glm::dvec2>& start);
    /// A place that the designer has asked about.
    [[nodiscard]] const std::optional<glm::dvec2>& asked() const { return m_asked; }
    void ask(const std::optional<glm::dvec2>& point);

    /// Null until it has been worked out.
    [[nodiscard]] const Reach* reach() const { return m_reach ? &*m_reach : nullptr; }
    /// On the place asked about. Its text is empty while there is none.
    [[nodiscard]] const Label& answer() const { return m_answer; }
    [[nodiscard]] Overlay picture() const;

Q_SIGNALS:
    void changed();

private:
    void follow();
    void findAnswer();

    Document& m_document;
    const SearchSession& m_search;
    std::optional<glm::dvec2> m_start;
    std::optional<glm::dvec2> m_asked;
    std::optional<std::pair<glm::dvec2, SideSource>> m_question; ///< Of the latest job.
    std::optional<Reach> m_reach;
    Label m_answer;
    JobSlot m_job;
    JobSlot m_whyJob;
};

} // namespace waywright
